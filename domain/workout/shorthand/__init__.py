"""The shorthand of coaches, such as `2 mi WU, 3 x (1 mi @ T, 400 jog), 2 mi CD`.

`tokens` finds the figures and the words of `vocabulary`, `grammar` gives them their structure, and `sports` drops what
is no running. `steps` then builds the tree, with `lengths` to size each figure and `joining` to relate the steps.
"""
