"""Reads the declarations of the C++ SDK's headers."""

import re
from collections import defaultdict

OPENS_SCOPE = re.compile(r"(namespace|struct|class|enum) [\w :]+|using \w+ = std::variant")
IS_FUNCTION = re.compile(r"[^=]*(\(|operator=)")


def declarations(text: str) -> dict[str, list[str]]:
    """What each scope declares, in order. A variant counts as a scope."""
    # The reflection follows the structs, and so changes whenever one grows.
    text = re.sub(r"// BEGIN GENERATED: reflection.*?// END GENERATED", "", text, flags=re.S)
    text = re.sub(r"//.*|^#.*|^ *public:", "", text, flags=re.M)
    text = re.sub(r"^ *private:.*?^(?=};)", "", text, flags=re.M | re.S)
    found: dict[str, list[str]] = defaultdict(list)
    scopes: list[str] = []
    words, depth = "", 0
    for character in text:
        so_far = " ".join(words.split())
        inner = scopes[-1] if scopes else ""
        closers = ">" if inner.startswith("using") else "}"
        ends = closers + ("," if inner.startswith(("enum", "using")) else ";")
        if depth == 0 and character in "{<" and OPENS_SCOPE.fullmatch(so_far):
            scopes.append(so_far)
            found.setdefault(" / ".join(scopes), [])
            words = ""
        elif depth == 0 and character in ends:
            if so_far:
                found[" / ".join(scopes)].append(so_far)
            if character in closers:
                scopes.pop()
            words = ""
        elif depth == 0 and character == "{" and so_far.endswith((")", ") const")):
            found[" / ".join(scopes)].append(so_far)
            words, depth = "BODY", 1
        else:
            words += character
            depth += (character in "({") - (character in ")}")
            if depth == 0 and words.startswith("BODY"):
                words = ""
    return found


def breaks(old_text: str, new_text: str) -> list[str]:
    """Callers rely on the order of members, enumerators and alternatives, so those only append."""
    new = declarations(new_text)
    found = []
    for scope, old in declarations(old_text).items():
        is_ordered = not scope.split(" / ")[-1].startswith(("namespace", "class"))
        before, now = (
            [it for it in all_of if is_ordered and not IS_FUNCTION.match(it)]
            for all_of in (old, new.get(scope, []))
        )
        if scope not in new or now[: len(before)] != before:
            found.append(scope)
        found += [f"{scope}: {it}" for it in old if it not in new.get(scope, [])]
    return found
