"""The pages that one can act on. Each module of a tab has its pages and the actions of their forms."""
