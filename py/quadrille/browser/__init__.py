"""The page, as Python sees it. These modules run only in the browser."""
