"""The public surface as text: `python -m tests.support.surface py/quadrille` prints it."""

import ast
import json
import sys
from pathlib import Path


def public_modules(package):
    """The file of each module that declares `__all__`: the pure logic, saves, then the browser."""
    pure = [*package.glob("[!_]*.py"), *package.glob("tours/__init__.py")]
    paths = [
        *sorted(pure),
        *package.glob("saves/__init__.py"),
        *sorted(package.glob("browser/[!_]*.py")),
    ]
    return {_module_name(path.relative_to(package.parent)): path for path in paths}


def _module_name(path):
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")


def public_definitions(package):
    """Each public name, method and field with its syntax tree, and the statement after it."""
    for module, path in public_modules(package).items():
        named = _definitions(path)
        offered = ast.literal_eval(named["__all__"][0].value)
        for node in ast.parse(path.read_bytes()).body:  # a name may be defined in another module
            if isinstance(node, ast.ImportFrom) and node.module.startswith("quadrille."):
                source = package.parent / f"{node.module.replace('.', '/')}.py"
                named = (_definitions(source) if source.is_file() else {}) | named
        for name in offered:
            yield f"{module}.{name}", *named[name]
            members = list(node.body) if isinstance(node := named[name][0], ast.ClassDef) else []
            for base in getattr(node, "bases", ()):
                members += named[base.id][0].body if getattr(base, "id", "") in named else []
            for member in members:
                if (own := _name(member)) and (own[0] != "_" or own == "__init__"):
                    yield f"{module}.{name}.{own}", member, None


def _definitions(path):
    body = ast.parse(path.read_bytes()).body
    body = [n for node in body for n in (node.orelse if isinstance(node, ast.If) else [node])]
    return {_name(node): (node, after) for node, after in zip(body, [*body[1:], None], strict=True)}


def _name(node):
    target = getattr(node, "target", None) or getattr(node, "targets", [node])[0]
    return getattr(target, "id", None) or getattr(target, "name", None)


def _parameters(node):
    if isinstance(node, ast.ClassDef):  # a named tuple's fields
        fields = [n for n in node.body if isinstance(n, ast.AnnAssign)]
        return [n.target.id + (f"={ast.unparse(n.value)}" if n.value else "") for n in fields]
    if not isinstance(node, ast.FunctionDef):
        return []
    arguments = node.args
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults
    groups = {"": (arguments.args, defaults), "*": (arguments.kwonlyargs, arguments.kw_defaults)}
    listed = [
        mark + one.arg + (f"={ast.unparse(default)}" if default else "")
        for mark, group in groups.items()
        for one, default in zip(*group, strict=True)
    ]
    return listed + ([f"{arguments.vararg.arg}..."] if arguments.vararg else [])


def surface(package):
    return {name: _parameters(node) for name, node, _ in public_definitions(package)}


if __name__ == "__main__":
    lines = (f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in surface(Path(sys.argv[1])).items())
    print("{\n" + ",\n".join(lines) + "\n}")
