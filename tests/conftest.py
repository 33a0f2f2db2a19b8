from hypothesis import settings

# The same examples on every run, and no failure for being slow on a busy machine.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
