"""Sortie.cs's imports of the functions that sortie.h declares."""

import re

from errors import Unsupported
from text import camel, pascal, wrapped

RESULTS = {"SortieStatus": "Status", "const char*": "IntPtr", "void": "void"}
PARAMETERS = {
    "SortieWorld*": "Handle",
    "SortieWorld**": "out IntPtr",
    "bool": "byte",
    "const char*": "byte[]",
    "const char**": "out IntPtr",
    "const float*": "float[]",
    "const uint32_t*": "int[]",  # As engines have their indices.
    "const uint8_t*": "byte[]",
    "const uint8_t**": "out IntPtr",
    "double": "double",
    "float": "float",
    "size_t": "UIntPtr",
    "size_t*": "out UIntPtr",
    "uint32_t": "uint",
    "uint64_t": "ulong",
    "uint64_t*": "out ulong",
}


def parameter(function: str, declaration: str) -> str:
    type, name = " ".join(declaration.split()).rsplit(" ", 1)
    struct = re.fullmatch(r"(?:const )?Sortie(\w+)\*", type)
    if function == "sortie_close":
        spelt = "IntPtr"  # The Handle itself calls it.
    elif type in PARAMETERS:
        spelt = PARAMETERS[type]
    elif struct:
        spelt = f"ref {struct[1]}"
    elif type == "int32_t":
        spelt = pascal(name)  # It is named for its enum.
    else:
        raise Unsupported(f"{function} takes a {type}; add that to csharp_imports.py")
    return f"{spelt} {'@' * (name == 'event')}{camel(name)}"


def imports(header: str) -> list[str]:
    lines = []
    pattern = r"^SORTIE_API ([\w *]+?) (sortie_\w+)\((.*?)\);"
    for result, name, given in re.findall(pattern, header, re.M | re.S):
        taken = ", ".join(parameter(name, it) for it in given.split(",") if it != "void")
        extern = f"[DllImport(Library)] public static extern {RESULTS[result]} {name}({taken});"
        lines += wrapped(extern, "  ", "      ")
    return lines
