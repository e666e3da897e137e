"""Facts and wording about Discord's Developer Portal, shared by the bot and its health checks."""

ADDRESS = "https://discord.com/developers/applications"
# Discord allows 1,000 logins a day, and resets the token of a bot that uses them all. When this
# many are left, the bot spreads them over the rest of the day.
SPREAD_THE_LAST_LOGINS = 300
INTERACTIONS_URL_IS_SET = (
    "Discord sends this bot's clicks to a web address, so none arrives here: empty "
    f"Interactions Endpoint URL at {ADDRESS} (General Information)."
)
