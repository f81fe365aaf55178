"""Messages in, replies out: the envelope, the kinds of request, and their errors."""

import logging
from typing import Any, Literal

import orjson
from pydantic import BaseModel, Field, ValidationError, field_validator

from svmviz.board.kernel_requests import FigureRequest, LiftRequest, VotesRequest
from svmviz.board.lesson_requests import AttemptRequest, StepRequest
from svmviz.board.maths_requests import LineRequest, MathsRequest
from svmviz.board.packing import packed
from svmviz.board.replay_requests import CurvesRequest, ReplayableRequest
from svmviz.board.requests import (
    Memory,
    OpenRequest,
    PresetRequest,
    Request,
    VerdictRequest,
)
from svmviz.experiment.schema import Value, explain
from svmviz.model.errors import Cancelled
from svmviz.scene.parts import Paths
from svmviz.solvers.run import Cancel
from svmviz.text import tr
from svmviz.text.catalogue import LANGUAGES, speaking

_log = logging.getLogger(__name__)

KINDS: dict[str, type[Request]] = {
    "scene": ReplayableRequest,
    "curves": CurvesRequest,
    "verdict": VerdictRequest,
    "preset": PresetRequest,
    "open": OpenRequest,
    "maths": MathsRequest,
    "line": LineRequest,
    "lift": LiftRequest,
    "figure": FigureRequest,
    "votes": VotesRequest,
    "step": StepRequest,
    "attempt": AttemptRequest,
}


class Envelope(Value):
    id: int = Field(ge=0, le=2**53)
    channel: str = Field(max_length=24)
    kind: Literal[tuple(KINDS)]  # type: ignore[valid-type]
    language: str = "en"
    body: dict[str, Any]

    @field_validator("language")
    @classmethod
    def _or_english(cls, language: str) -> str:
        return language if language in LANGUAGES else "en"


class Unreadable(ValueError):
    """A message without even a valid envelope."""


def open_envelope(message: str | bytes) -> Envelope:
    try:
        return Envelope.model_validate(orjson.loads(message))
    except orjson.JSONDecodeError as error:
        raise Unreadable(tr("The message is not JSON.")) from error
    except ValidationError as error:
        raise Unreadable(explain(error)) from error


def _plain(value: object) -> object:
    if isinstance(value, Paths):
        return packed(value)
    if isinstance(value, BaseModel):
        return vars(value)
    raise TypeError(type(value))


def encode(reply: dict[str, Any]) -> str:
    return orjson.dumps(reply, default=_plain, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def apology(envelope: Envelope) -> str:
    with speaking(envelope.language):
        fault = tr("svmviz could not work this out. Your points are safe: try Undo.")
    return encode({"id": envelope.id, "error": fault})


def respond(envelope: Envelope, memory: Memory, cancel: Cancel) -> str | None:
    """The reply's text, or None if the work was cancelled. This never raises."""
    with speaking(envelope.language):
        try:
            cancel.check()
            request = KINDS[envelope.kind].model_validate(envelope.body)
            return encode({"id": envelope.id, **request.answer(memory, cancel)})
        except Cancelled:
            return None
        except ValidationError as error:
            return encode({"id": envelope.id, "error": explain(error)})
        except Exception:
            _log.exception("A %s request failed", envelope.kind)
            return apology(envelope)
