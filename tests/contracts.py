"""A contract for import-linter. A front end holds the runtime, so it could reach the store without any import."""

import ast
from importlib.util import find_spec
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output


class ForbiddenAttributes(Contract):
    source_modules = fields.ListField(subfield=fields.StringField())
    attributes = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        modules = {inner for module in self.source_modules for inner in {module, *graph.find_descendants(module)}}
        uses = [
            f"{module} uses .{node.attr} (l.{node.lineno})"
            for module in sorted(modules)
            for node in ast.walk(ast.parse(Path(find_spec(module).origin).read_text(encoding="utf-8")))
            if isinstance(node, ast.Attribute) and node.attr in self.attributes
        ]
        return ContractCheck(kept=not uses, metadata={"uses": uses})

    def render_broken_contract(self, check):
        for use in check.metadata["uses"]:
            output.print_error(use)
