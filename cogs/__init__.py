"""All that knows Discord: commands, buttons, wording and delivery."""
