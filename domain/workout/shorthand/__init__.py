"""The shorthand of coaches, such as `2 mi WU, 3 x (1 mi @ T, 400 jog), 2 mi CD`.

`tokens` finds the figures and the words of `vocabulary`, `grammar` gives them their structure, and `sports` drops what
is no running. `steps` then builds the tree: `lengths` sizes each figure, `describing` gives a step its role and target, and
`repeats`, `wholes` and `joining` relate the steps. `finishing` settles what only the whole workout can show.
"""
