"""One quad for each shape, and the signed distance that gives it a smooth edge.

A shape is a record of six vec4s, in canvas units:

    0  centre and half size; a triangle's first two corners
    1  rotation, corner radius, border width, softness
    2  colour
    3  kind, shading, then an arc's start and sweep or a triangle's third corner
    4  border colour; for text and pictures, the texture's corners
    5  colour at the bottom, if it is graded

Software renderers run every branch for every pixel, so all kinds share one formula: a rounded box,
cut by up to three half-planes whose distances the vertex stage interpolates.
"""

from struct import Struct

BOX, ARC, TRIANGLE, TEXT, PICTURE = range(5)
GRADED = 2
"""A shape's shading is 1 if it adds light, plus this if it has a colour for its bottom."""

record = Struct("24f").pack
short_record = Struct("16f32x").pack
"""Most shapes need only the first four vec4s, and packing is most of what a shape costs Python."""

VERTEX = """#version 330 core
layout(location = 0) in int vertex;
uniform samplerBuffer records;
uniform vec4 view;  // offset in pixels, pixels a unit, opacity
uniform vec2 target;  // its size, with a negative height if its rows count from the bottom
noperspective out vec2 spot, texel;
noperspective out vec3 cuts;
noperspective out vec4 fill;
flat out vec4 shape, border;
flat out vec3 style;  // softness, whether the cuts are a reflex angle, whether it is text

const vec2 CORNERS[6] = vec2[](
    vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

vec4 premultiplied(vec4 colour, int shading) {
    return vec4(colour.rgb, 1 - (shading & 1)) * colour.a * view.w;
}

float beyond(vec2 point, vec2 from, vec2 to) {
    vec2 along = (to - from) / max(length(to - from), 1e-6);
    return dot(point - from, vec2(along.y, -along.x));
}

void main() {
    int first = vertex / 6 * 6;
    vec2 corner = CORNERS[vertex - first];
    vec4 box = texelFetch(records, first) * view.z;
    vec4 form = texelFetch(records, first + 1);
    vec4 mode = texelFetch(records, first + 3);
    vec4 extra = texelFetch(records, first + 4);
    int kind = int(mode.x), shading = int(mode.y);
    vec4 paint = texelFetch(records, first + (corner.y > 0.0 && shading >= 2 ? 5 : 2));
    vec2 centre = box.xy, reach = box.zw, third = mode.zw * view.z;
    if (kind == 2) {
        vec2 low = min(min(box.xy, box.zw), third), high = max(max(box.xy, box.zw), third);
        centre = (low + high) / 2.0;
        reach = (high - low) / 2.0;
    }
    float softness = form.w * view.z;
    // A soft edge fades as a cube, and where it adds under half a shade it need not be drawn.
    float strongest = shading >= 2 || form.z > 0.0 ? 1.0 : max(paint.a, 1.0 / 510.0);
    float seen = 1.0 - pow(510.0 * strongest, -1.0 / 3.0);
    spot = corner * (reach + (kind < 3 ? softness * seen + 1.0 : 0.0));
    vec2 turn = vec2(cos(form.x), sin(form.x));
    vec2 point = centre + mat2(turn.x, turn.y, -turn.y, turn.x) * spot;

    cuts = vec3(-1e4);
    if (kind == 1) {
        cuts.x = beyond(spot, vec2(0), vec2(cos(mode.z), sin(mode.z)));
        cuts.y = -beyond(spot, vec2(0), vec2(cos(mode.z + mode.w), sin(mode.z + mode.w)));
    } else if (kind == 2) {
        cuts = vec3(beyond(point, box.xy, box.zw), beyond(point, box.zw, third),
                    beyond(point, third, box.xy));
        cuts *= beyond(third, box.xy, box.zw) > 0.0 ? -1.0 : 1.0;
    } else if (kind >= 3 && mode.z > 0.0) {
        vec2 origin = centre - reach + view.xy;
        point += floor(origin + 0.5) - origin;
    }
    shape = vec4(reach, min(form.y * view.z, min(reach.x, reach.y)), form.z * view.z);
    style = vec3(softness, kind == 1 && mode.w > 3.14159265, kind == 3);
    texel = mix(extra.xy, extra.zw, corner * 0.5 + 0.5);
    fill = premultiplied(paint, shading);
    border = premultiplied(extra, shading);
    gl_Position = vec4(((point + view.xy) / abs(target) * 2.0 - 1.0) * sign(target), 0, 1);
}
"""

_SHAPES = """
uniform sampler2D picture;
noperspective in vec2 spot, texel;
noperspective in vec3 cuts;
noperspective in vec4 fill;
flat in vec4 shape, border;
flat in vec3 style;
out vec4 colour;

void main() {
    if (WITH_TEXT && style.z > 0.0) {
        colour = fill * textureLod(picture, texel, 0.0).r;
        return;
    }
    vec2 past = abs(spot) - shape.xy + shape.z;
    float box = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - shape.z;
    float cut = style.y > 0.0 ? min(cuts.x, cuts.y) : max(max(cuts.x, cuts.y), cuts.z);
    float cover = clamp((0.5 + style.x - max(box, cut)) / (1.0 + style.x), 0.0, 1.0);
    cover *= style.x > 0.0 ? cover * cover : 1.0;
    float rim = shape.w > 0.0 ? clamp(box + shape.w + 0.5, 0.0, 1.0) : 0.0;
    colour = mix(fill, border, rim) * cover;
}
"""
SHAPES = "#version 330 core\n#define WITH_TEXT false" + _SHAPES
SHAPES_AND_TEXT = "#version 330 core\n#define WITH_TEXT true" + _SHAPES
"""In software it costs twice as much for every pixel, text or not."""

PICTURES = """#version 330 core
uniform sampler2D picture;
noperspective in vec2 texel;
noperspective in vec4 fill;
out vec4 colour;

void main() {
    // The bias keeps Mesa 22's software renderer off a short cut that draws nothing.
    colour = fill * texture(picture, texel, -0.25);
}
"""

FLAT = """#version 330 core
noperspective in vec4 fill;
out vec4 colour;

void main() {
    colour = fill;
}
"""
