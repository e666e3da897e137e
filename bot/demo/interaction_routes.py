"""The routes that answer an interaction, and those that use its token afterwards."""

from bot.demo import limits
from bot.demo.errors import ApiError
from bot.demo.interactions import (
    ANSWER_SECONDS,
    Answer,
    Interaction,
    InteractionWorld,
)
from bot.demo.protocol import Flag, Json
from bot.demo.routing import Call, Routes

routes = Routes()
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
TOKEN_MESSAGE = WEBHOOK + "/messages/{message_id}"


@routes.on("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def answer_interaction(world: InteractionWorld, call: Call) -> Json | None:
    interaction = world.interactions.get(call["interaction_token"])
    if not interaction or interaction.id != call.id("interaction"):
        raise ApiError(10062)
    if interaction.answer:
        raise ApiError(40060)
    if interaction.age > ANSWER_SECONDS:
        raise ApiError(10062)
    limits.require(interaction.allows(call.body["type"]), "type: Not valid for this interaction.")
    answer = Answer(call.body["type"])
    interaction.accept(answer, call.body.get("data") or {}, call.files)
    if call.request.query.get("with_response", "").lower() not in ("1", "true"):
        return None
    summary: Json = {"id": str(interaction.id), "type": interaction.kind}
    resource: Json = {"type": answer}
    if message := interaction.original:
        summary["response_message_id"] = str(message.id)
        summary["response_message_loading"] = bool(message.flags & Flag.LOADING)
        summary["response_message_ephemeral"] = bool(message.only_for)
        if answer in (Answer.MESSAGE, Answer.UPDATE):
            resource["message"] = message.to_json()
    return {"interaction": summary} | ({"resource": resource} if len(resource) > 1 else {})


def _by_token(world: InteractionWorld, call: Call) -> Interaction:
    interaction = world.interactions.get(call["webhook_token"])
    if not interaction or interaction.expired:
        raise ApiError(50027)
    if not interaction.answer or call.id("webhook") != world.bot.id:
        raise ApiError(10015)
    return interaction


@routes.on("POST", WEBHOOK)
def follow_up(world: InteractionWorld, call: Call) -> Json:
    interaction = _by_token(world, call)
    # A follow-up that fills the "thinking" message is as private as that message was, whatever this
    # request asks for.
    if placeholder := interaction.placeholder:
        return interaction.edit(placeholder, call.body, call.files).to_json()
    return interaction.post(call.body, call.files).to_json()


@routes.on("GET", TOKEN_MESSAGE)
def get_reply(world: InteractionWorld, call: Call) -> Json:
    return _by_token(world, call).find_message(call["message_id"]).to_json()


@routes.on("PATCH", TOKEN_MESSAGE)
def edit_reply(world: InteractionWorld, call: Call) -> Json:
    interaction = _by_token(world, call)
    message = interaction.find_message(call["message_id"])
    return interaction.edit(message, call.body, call.files).to_json()


@routes.on("DELETE", TOKEN_MESSAGE)
def delete_reply(world: InteractionWorld, call: Call) -> None:
    world.delete(_by_token(world, call).find_message(call["message_id"]))
