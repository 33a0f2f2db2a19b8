"""The page, as Python sees it. These modules work only in the browser, but import anywhere."""
