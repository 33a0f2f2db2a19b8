"""What every game shares: Pyodide, PyScript, the standard library and our scripts."""
