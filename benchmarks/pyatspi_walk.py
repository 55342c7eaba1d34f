"""Walks an app with pyatspi once for each line of input, and prints the milliseconds and the nodes read.

It reads what jev-cu reads, and like jev-cu it skips hidden branches, closed menus and the places of captions.
"""

import json
import sys
import time

import pyatspi

SKIPPED = {pyatspi.ROLE_SCROLL_BAR, pyatspi.ROLE_SEPARATOR}
CONTROLS = {pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON, pyatspi.ROLE_MENU_ITEM, pyatspi.ROLE_CHECK_BOX}
FIELDS = {pyatspi.ROLE_TEXT, pyatspi.ROLE_ENTRY, pyatspi.ROLE_SPIN_BUTTON}


def walk(node: pyatspi.Accessible, shown: pyatspi.StateType, in_control: bool, found: list[dict[str, object]]) -> None:
    states = node.getState()
    if not states.contains(shown):
        return
    role = node.getRole()
    if role in SKIPPED:
        return
    facts = {"role": role, "name": node.name, "description": node.description}
    if not in_control:
        try:
            extents = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            if extents.width == 0 or extents.height == 0:
                return
        except NotImplementedError:
            pass
    if role in FIELDS:
        facts.update(text=node.queryText().getText(0, -1), relations=node.getRelationSet(), more=node.getAttributes())
    found.append(facts)
    if role == pyatspi.ROLE_MENU and not states.contains(pyatspi.STATE_SELECTED):
        return
    for index in range(node.childCount):
        walk(node.getChildAtIndex(index), shown, in_control or role in CONTROLS, found)


def main() -> None:
    app = next(app for app in pyatspi.Registry.getDesktop(0) if app.name == sys.argv[1])
    # GTK 4 marks only its windows as showing.
    shown = pyatspi.STATE_VISIBLE if app.get_toolkit_version().startswith("4") else pyatspi.STATE_SHOWING
    for _ in sys.stdin:
        started = time.perf_counter()
        found: list[dict[str, object]] = []
        for window in app:
            walk(window, shown, False, found)
        print(json.dumps({"ms": (time.perf_counter() - started) * 1000, "nodes": len(found)}), flush=True)


main()
