"""Console and turtle programs in Firefox and WebKit, whether or not these can block."""

from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present

from tests.support.faulty_server import FaultyServer
from tests.support.webdriver import colours, find, press, text, until


def test_both_kinds_play(driver, plain_programs):
    def answer(words):
        """Gives the text that the question came with."""
        if can_block:
            until(driver, lambda: find(driver, "#program").get_attribute("data-state") == "asking")
            shown = text(driver, "#log")
            find(driver, "#answer").send_keys(words + Keys.ENTER)
            return shown
        until(driver, lambda: alert_is_present()(driver))
        shown = (prompt := driver.switch_to.alert).text
        prompt.send_keys(words)
        prompt.accept()
        return shown

    with (server := FaultyServer(plain_programs)).in_background():
        driver.get(server.url + "games/snake/")
        can_block = driver.execute_script("return 'Suspending' in WebAssembly")
        until(driver, lambda: text(driver, "#items") == "Press an arrow to start")
        assert colours(driver, "snake")["#ff6347"] > 200  # the apple
        press(driver, Keys.RIGHT)
        until(driver, lambda: "Game over" in text(driver, "#items"))
        until(driver, find(driver, "#play-again").is_displayed)

        driver.get(server.url + "games/lab/")
        answer("neighbours")
        assert "hello own" in answer("codes stop")
        until(driver, lambda: "on blue" in text(driver, "#log"))
        assert colours(driver, "console")["#0000bb"] > 300
