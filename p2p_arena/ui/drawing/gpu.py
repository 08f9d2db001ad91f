"""The OpenGL calls: textures, surfaces to draw on, and a batch of shapes sent in one upload."""

import struct
from ctypes import byref, create_string_buffer
from typing import Any, Literal, NamedTuple

import pyglet.gl
from PIL import Image
from pyglet.graphics.shader import Shader

from p2p_arena.ui.drawing import shaders
from p2p_arena.ui.geometry import Rect
from p2p_arena.ui.theme import Colour

gl: Any = pyglet.gl

Program = Literal["shapes", "pictures", "flat"]

# OpenGL promises a buffer texture of only 65,536 texels.
_FLOATS_AN_UPLOAD = 10_000 * shaders.RECORD_FLOATS


def _generated(generate: Any) -> int:
    name = gl.GLuint()
    generate(1, byref(name))
    return int(name.value)


class Texture:
    """Premultiplied RGBA or one channel of coverage.

    The top row comes first, as in a window's memory, so a copy to the window need not flip it.
    """

    def __init__(self, width: int, height: int, *, coverage: bool = False) -> None:
        self.width, self.height = width, height
        self.name = _generated(gl.glGenTextures)
        self._format = gl.GL_RED if coverage else gl.GL_RGBA
        self.filter(gl.GL_LINEAR, gl.GL_LINEAR)
        for axis in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
            gl.glTexParameteri(gl.GL_TEXTURE_2D, axis, gl.GL_CLAMP_TO_EDGE)
        # Mesa then keeps the window's own byte order, so a layer is copied and not converted.
        stored, order = (gl.GL_R8, gl.GL_RED) if coverage else (gl.GL_RGBA, gl.GL_BGRA)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, 0, stored, width, height, 0, order, gl.GL_UNSIGNED_BYTE, None
        )

    @classmethod
    def of(cls, image: Image.Image) -> "Texture":
        texture = cls(*image.size)
        texture.write(0, 0, image.convert("RGBA").convert("RGBa"))
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)
        texture.filter(gl.GL_LINEAR_MIPMAP_LINEAR, gl.GL_LINEAR)
        return texture

    def filter(self, shrinking: int, growing: int) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, shrinking)
        gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MAG_FILTER, growing)

    def write(self, x: int, y: int, image: Image.Image) -> None:
        gl.glBindTexture(gl.GL_TEXTURE_2D, self.name)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        pixels = image.tobytes()
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, x, y, *image.size, self._format, gl.GL_UNSIGNED_BYTE, pixels
        )

    def delete(self) -> None:
        gl.glDeleteTextures(1, byref(gl.GLuint(self.name)))


class Target(NamedTuple):
    """A framebuffer, and the canvas's pixels within it."""

    framebuffer: int
    area: Rect

    @property
    def is_window(self) -> bool:
        """OpenGL counts a window's rows from the bottom."""
        return self.framebuffer == 0

    def rows_of(self, rect: Rect) -> tuple[float, float]:
        """OpenGL's y for the top and the bottom of a rectangle of the canvas's pixels."""
        if self.is_window:
            return self.area.bottom - rect.y, self.area.bottom - rect.bottom
        return self.area.y + rect.y, self.area.y + rect.bottom

    def clear(self, colour: Colour) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.framebuffer)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glClearColor(*colour)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)


class Surface(Texture):
    """A texture that can be drawn on."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self.target = Target(_generated(gl.glGenFramebuffers), Rect(0, 0, width, height))
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.target.framebuffer)
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self.name, 0
        )

    def copy_to(self, target: Target, across: int, down: int, clip: Rect) -> None:
        """Pixel for pixel, which in software is several times faster than any shader."""
        whole = self.target.area
        shown = whole.shifted(across, down).overlap(Rect(*map(round, clip)))
        source, (top, bottom) = shown.shifted(-across, -down), target.rows_of(shown)
        corners = (source.x, source.y, source.right, source.bottom)
        places = (target.area.x + shown.x, top, target.area.x + shown.right, bottom)
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.target.framebuffer)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, target.framebuffer)
        gl.glBlitFramebuffer(*map(int, corners + places), gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    def read(self) -> Image.Image:
        pixels = create_string_buffer(4 * self.width * self.height)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.target.framebuffer)
        gl.glReadPixels(0, 0, self.width, self.height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGB", (self.width, self.height), pixels.raw, "raw", "RGBX")

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, byref(gl.GLuint(self.target.framebuffer)))
        super().delete()


class Pen(NamedTuple):
    """What all the shapes of one draw call share. Lengths are in pixels."""

    program: Program
    texture: int
    x: float
    y: float
    scale: float
    opacity: float
    clip: Rect


class Batch:
    def __init__(self) -> None:
        self.records: list[float] = []
        self._runs: list[tuple[int, Pen]] = []
        self._programs = {
            "shapes": _compile(shaders.SHAPES),
            "pictures": _compile(shaders.PICTURES),
            "flat": _compile(shaders.FLAT),
        }
        self._vertices = _generated(gl.glGenVertexArrays)
        self._buffer = _generated(gl.glGenBuffers)
        self._buffer_texture = _generated(gl.glGenTextures)

    def use(self, pen: Pen) -> None:
        """For the records added from now on."""
        if self._runs and self._runs[-1][0] == len(self.records):
            self._runs.pop()
        if not self._runs or self._runs[-1][1] != pen:
            self._runs.append((len(self.records), pen))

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
        for base in range(0, len(self.records), _FLOATS_AN_UPLOAD):
            self._upload(self.records[base : base + _FLOATS_AN_UPLOAD])
            for (start, pen), end in zip(self._runs, ends, strict=True):
                self._draw(pen, target, max(0, start - base), min(_FLOATS_AN_UPLOAD, end - base))
        self.records.clear()
        self._runs = [(0, self._runs[-1][1])]

    def _upload(self, floats: list[float]) -> None:
        data = struct.pack(f"{len(floats)}f", *floats)
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_TEXTURE_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        gl.glActiveTexture(gl.GL_TEXTURE1)
        gl.glBindTexture(gl.GL_TEXTURE_BUFFER, self._buffer_texture)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, gl.GL_RGBA32F, self._buffer)
        gl.glActiveTexture(gl.GL_TEXTURE0)

    def _draw(self, pen: Pen, target: Target, start: int, end: int) -> None:
        if start >= end:
            return
        program, view, size = self._programs[pen.program]
        area, clip = target.area, pen.clip
        gl.glUseProgram(program)
        gl.glUniform4f(view, pen.x, pen.y, pen.scale, pen.opacity)
        gl.glUniform2f(size, area.width, -area.height if target.is_window else area.height)
        gl.glBindTexture(gl.GL_TEXTURE_2D, pen.texture)
        corner = (area.x + clip.x, min(target.rows_of(clip)))
        gl.glScissor(*map(round, (*corner, clip.width, clip.height)))
        floats_a_vertex = shaders.RECORD_FLOATS // 6
        gl.glDrawArrays(gl.GL_TRIANGLES, start // floats_a_vertex, (end - start) // floats_a_vertex)


def _compile(fragment: str) -> tuple[int, int, int]:
    """pyglet's own program class does not know buffer textures."""
    program = gl.glCreateProgram()
    stages = [Shader(shaders.VERTEX, "vertex"), Shader(fragment, "fragment")]
    for stage in stages:
        gl.glAttachShader(program, stage.id)
    gl.glLinkProgram(program)
    records, view, size = (
        gl.glGetUniformLocation(program, name) for name in (b"records", b"view", b"target")
    )
    gl.glUseProgram(program)
    gl.glUniform1i(records, 1)
    return program, view, size
