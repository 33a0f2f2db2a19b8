"""Driving Firefox and WebKitGTK, which Selenium does."""

import io
import time

from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from quadrille.site.common.paths import BUNDLED

SCREENSHOTS = BUNDLED / ".quadrille" / "screenshots"
CHOOSE_FILE = """const chooser = document.getElementById("backup-file");
Object.defineProperty(chooser, "files", { value: [new File([arguments[0]], "backup.json")] });
chooser.dispatchEvent(new Event("change"));"""


def find(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def text(driver, selector):
    return find(driver, selector).get_attribute("textContent")


def until(driver, condition):
    WebDriverWait(driver, 60, poll_frequency=0.05).until(lambda _: condition())


def press(driver, key):
    ActionChains(driver, duration=0).send_keys(key).perform()


def colours(driver, name):
    """How many pixels of each colour are on screen. The picture is kept for people to look at."""
    time.sleep(0.6)  # for flips to end, and for WebKit to show its latest frame
    picture = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB")
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    picture.save(SCREENSHOTS / f"{name}-{driver.name}.png")
    return {"#" + bytes(colour).hex(): count for count, colour in picture.getcolors(10**7)}
