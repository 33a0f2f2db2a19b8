from hypothesis import settings
from tests.unit.household import Household

TestHousehold = Household.TestCase
TestHousehold.settings = settings(max_examples=200, stateful_step_count=40)
