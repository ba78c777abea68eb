"""A contract type for import-linter, whose own types can only list what is forbidden."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    package = fields.StringField()

    def check(self, graph, verbose):
        own = {self.package, *graph.find_descendants(self.package)}
        offences = sorted(
            f"{module} -> {imported}"
            for module in own
            for imported in graph.find_modules_directly_imported_by(module) - own
            if imported not in sys.stdlib_module_names
        )
        return ContractCheck(kept=not offences, metadata={"offences": offences})

    def render_broken_contract(self, check):
        for offence in check.metadata["offences"]:
            output.print_error(offence)
