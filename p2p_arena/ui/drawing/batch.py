"""Shapes that wait to be drawn, and the few draw calls that draw them in order."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from ctypes import byref, create_string_buffer
from typing import Literal, NamedTuple

from pyglet.graphics.shader import Shader, ShaderException

from p2p_arena.ui.display import no_opengl
from p2p_arena.ui.drawing import shaders
from p2p_arena.ui.drawing.gpu import Target, generated, gl
from p2p_arena.ui.geometry import Rect

Program = Literal["shapes", "shapes and text", "pictures", "flat"]

# OpenGL promises a buffer texture of only 65,536 texels.
_RECORDS_AN_UPLOAD = 10_000
_VERTICES = 6
_SHAPES_WORTH_A_CALL = 12
"""Fewer than this between two texts are drawn with them, by the slower program."""


class Pen(NamedTuple):
    """What all the shapes of one draw call share. Lengths are in pixels."""

    program: Program
    texture: int
    x: float
    y: float
    scale: float
    opacity: float
    clip: Rect


class Sketch(NamedTuple):
    """Some records, and which of them are text."""

    records: list[bytes]
    texts: list[int]


class Batch:
    def __init__(self) -> None:
        self.records: list[bytes] = []
        self._texts: list[int] = []
        self._runs: list[tuple[int, Pen]] = []
        self._programs: dict[Program, tuple[int, int, int]] = {
            "shapes": _compile(shaders.SHAPES),
            "shapes and text": _compile(shaders.SHAPES_AND_TEXT),
            "pictures": _compile(shaders.PICTURES),
            "flat": _compile(shaders.FLAT),
        }
        self._vertices = _numbered_vertices()
        self._buffer = generated(gl.glGenBuffers)
        self._buffer_texture = generated(gl.glGenTextures)

    def use(self, pen: Pen) -> None:
        """For the records added from now on."""
        if self._runs and self._runs[-1][0] == len(self.records):
            self._runs.pop()
        if not self._runs or self._runs[-1][1] != pen:
            self._runs.append((len(self.records), pen))

    def add_text(self, record: bytes) -> None:
        self._texts.append(len(self.records))
        self.records.append(record)

    def add_sketch(self, sketch: Sketch) -> None:
        if sketch.texts:
            self._texts += [len(self.records) + text for text in sketch.texts]
        self.records += sketch.records

    def sketch(self, add: Callable[[], object]) -> Sketch | None:
        """What `add` adds, unless that takes another pen or a flush."""
        run, start = self._runs[-1], len(self.records)
        add()
        if self._runs[-1] is not run:
            return None
        texts = self._texts[bisect_left(self._texts, start) :]
        return Sketch(self.records[start:], [text - start for text in texts])

    def flush(self, target: Target) -> None:
        if not self.records:
            return
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, target.framebuffer)
        gl.glViewport(*map(int, target.area))
        gl.glEnable(gl.GL_SCISSOR_TEST)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glBindVertexArray(self._vertices)
        ends = [start for start, _ in self._runs[1:]] + [len(self.records)]
        for base in range(0, len(self.records), _RECORDS_AN_UPLOAD):
            limit = base + _RECORDS_AN_UPLOAD
            self._upload(b"".join(self.records[base:limit]))
            for (start, pen), end in zip(self._runs, ends, strict=True):
                self._draw(pen, target, range(max(start, base), min(end, limit)))
        self.records.clear()
        self._texts.clear()
        self._runs = [(0, self._runs[-1][1])]

    def _upload(self, data: bytes) -> None:
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_TEXTURE_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._buffer_texture)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32F, self._buffer)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def _draw(self, pen: Pen, target: Target, run: range) -> None:
        if not run:
            return
        area, clip = target.area, pen.clip
        gl.glBindTexture(gl.GL_TEXTURE_2D, pen.texture)
        corner = (area.x + clip.x, min(target.rows_of(clip)))
        gl.glScissor(*map(round, (*corner, clip.width, clip.height)))
        height = -area.height if target.is_window else area.height
        for name, start, end in self._stretches(pen.program, run):
            if start < end:
                program, view, size = self._programs[name]
                gl.glUseProgram(program)
                gl.glUniform4f(view, pen.x, pen.y, pen.scale, pen.opacity)
                gl.glUniform2f(size, area.width, height)
                first = start % _RECORDS_AN_UPLOAD
                gl.glDrawArrays(gl.GL_TRIANGLES, first * _VERTICES, (end - start) * _VERTICES)

    def _stretches(self, plain: Program, run: range) -> Iterator[tuple[Program, int, int]]:
        """A run, cut so that little but text is drawn by the program that can draw text."""
        texts = self._texts
        start = end = run.start
        for text in texts[bisect_left(texts, run.start) : bisect_left(texts, run.stop)]:
            if start == end or text - end >= _SHAPES_WORTH_A_CALL:
                yield "shapes and text", start, end
                yield plain, end, text
                start = text
            end = text + 1
        yield "shapes and text", start, end
        yield plain, end, run.stop


def _numbered_vertices() -> int:
    """Each has its own number. Some drivers draw nothing from a vertex array with no attribute."""
    vertices = generated(gl.glGenVertexArrays)
    numbers = array("i", range(_RECORDS_AN_UPLOAD * _VERTICES)).tobytes()
    gl.glBindVertexArray(vertices)
    gl.glBindBuffer(gl.GL_ARRAY_BUFFER, generated(gl.glGenBuffers))
    gl.glBufferData(gl.GL_ARRAY_BUFFER, len(numbers), numbers, gl.GL_STATIC_DRAW)
    gl.glEnableVertexAttribArray(0)
    gl.glVertexAttribIPointer(0, 1, gl.GL_INT, 0, None)
    return vertices


def _compile(fragment: str) -> tuple[int, int, int]:
    try:
        return _link(fragment)
    except ShaderException as error:
        raise no_opengl(f"the driver refuses a shader: {' '.join(str(error).split())}") from None


def _link(fragment: str) -> tuple[int, int, int]:
    """pyglet's own program class does not know buffer textures."""
    program = gl.glCreateProgram()
    stages = [Shader(shaders.VERTEX, "vertex"), Shader(fragment, "fragment")]
    for stage in stages:
        gl.glAttachShader(program, stage.id)
    gl.glLinkProgram(program)
    linked, log = gl.GLint(), create_string_buffer(1024)
    gl.glGetProgramiv(program, gl.GL_LINK_STATUS, byref(linked))
    if not linked:
        gl.glGetProgramInfoLog(program, len(log), None, log)
        raise ShaderException(log.value.decode(errors="replace"))
    records, view, size = (
        gl.glGetUniformLocation(program, name) for name in (b"records", b"view", b"target")
    )
    gl.glUseProgram(program)
    gl.glUniform1i(records, 1)
    return program, view, size
