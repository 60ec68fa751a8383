"""The stages of a cycle, which use cases share: pull, take replies, assess, look ahead, write and read back."""
