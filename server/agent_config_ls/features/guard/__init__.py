"""The check that every edit of ours passes before it is offered or applied."""
