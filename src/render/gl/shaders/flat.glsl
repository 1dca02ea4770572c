// The 2D batches of render/frame.h. One of QUADS, MOSAICS, BOXES, FIGURES and TRIANGLES is defined.

#if defined(TRIANGLES)
PASSED vec4 color;
#else
EVEN PASSED vec4 color;
#endif
#if defined(QUADS)
PASSED vec2 uv;
EVEN PASSED vec4 uv_limits; // The centres of the source rectangle's corner texels.
#elif defined(MOSAICS)
PASSED vec2 local;      // Pixels from the mosaic's corner.
EVEN PASSED vec4 grid;  // A cell's size, the first cell, and the number of columns.
#elif defined(BOXES)
PASSED vec3 local;     // From the box's centre, and how far along the gradient.
EVEN PASSED vec2 inner_size;
EVEN PASSED vec3 edge; // Radius, stroke and softness.
EVEN PASSED vec4 end_color;
#elif defined(FIGURES)
EVEN PASSED vec4 band; // Radius, softness, the first side, and the number of sides.
#endif

#if VERTEX_STAGE

uniform vec2 to_clip;
uniform vec3 to_uv; // One over the texture's size, and the bias in texels.
layout(location = 0) in vec2 in_position;
layout(location = 1) in vec4 in_color;
layout(location = 2) in vec3 in_point;
layout(location = 3) in vec4 in_size;
layout(location = 4) in vec3 in_edge;
layout(location = 5) in vec4 in_end_color;

vec4 premultiply(vec4 straight) {
    return vec4(straight.rgb * straight.a, straight.a);
}

void main() {
    gl_Position = vec4(in_position * to_clip - 1.0, 0.0, 1.0);
    color = premultiply(in_color);
#if defined(QUADS)
    uv = (in_point.xy + to_uv.z) * to_uv.xy;
    uv_limits = vec4(in_size.xy + 0.5, in_size.xy + in_size.zw - 0.5) * to_uv.xyxy;
#elif defined(MOSAICS)
    local = in_point.xy;
    grid = in_size;
#elif defined(BOXES)
    local = in_point;
    inner_size = in_size.xy - in_edge.x;
    edge = in_edge;
    end_color = premultiply(in_end_color);
#elif defined(FIGURES)
    band = in_size;
#endif
}

#else

uniform sampler2D albedo_map;

#if defined(MOSAICS) || defined(FIGURES)
uniform highp usampler2D table;
const int TABLE_WIDTH = 2048; // As in flat.c.

uvec4 table_entry(int index) {
    return texelFetch(table, ivec2(index & (TABLE_WIDTH - 1), index / TABLE_WIDTH), 0);
}
#endif

#if defined(FIGURES)
// Each side runs from xy to zw, and the pixel's centre is at zero.
float squared_distance(vec4 side) {
    vec2 span = side.zw - side.xy;
    vec2 nearest = side.xy + span * saturate(-dot(side.xy, span) / max(dot(span, span), 1e-9));
    return dot(nearest, nearest);
}

float area_below(vec4 side, bool hard) {
    float direction = side.z < side.x ? -1.0 : 1.0;
    side = direction < 0.0 ? side.zwxy : side;
    float slope = (side.w - side.y) / max(side.z - side.x, 1e-9);
    if (hard) {
        float y = side.y - side.x * slope;
        return side.x <= 0.0 && side.z > 0.0 && (slope > 0.0 ? y < 0.0 : y <= 0.0) ? direction : 0.0;
    }
    vec2 x = clamp(vec2(-0.5, 0.5), side.x, side.z);
    vec2 y = side.y + (x - side.x) * slope;
    float top = min(y.x, y.y);
    float height = abs(y.y - y.x);
    vec2 passed = saturate((vec2(-0.5, 0.5) - top) / max(height, 1e-6));
    float below = passed.x + (passed.y - passed.x) * (0.5 - top - (passed.x + passed.y) * height / 2.0);
    return below * (x.y - x.x) * direction;
}

float figure_coverage() {
    ivec2 sides = ivec2(round(band.zw));
    float nearest = 1e30;
    float sum = 0.0;
    for (int i = sides.x; i < sides.x + sides.y; i++) {
        vec4 side = uintBitsToFloat(table_entry(i)) - gl_FragCoord.xyxy;
        if (band.x > 0.0) {
            nearest = min(nearest, squared_distance(side));
        } else {
            sum += area_below(side, band.y < 0.5);
        }
    }
    return band.x > 0.0 ? saturate(0.5 + (band.x - sqrt(nearest)) / band.y)
                        : abs(sum - 2.0 * round(sum / 2.0));
}
#endif

#if defined(MOSAICS)
const uint EMPTY_CELL = 65535u;

vec4 mosaic_texel() {
    vec4 whole = round(grid); // Interpolating may have left it a little off.
    vec2 place = floor(local / whole.xy);
    int index = int(whole.z + place.y * whole.w + place.x);
    uvec2 cell = table_entry(index).xy;
    if (cell.x == EMPTY_CELL) {
        discard;
    }
    return texelFetch(albedo_map, ivec2(cell) + ivec2(local - place * whole.xy), 0);
}
#endif

void main() {
#if defined(QUADS)
    pixel = texture(albedo_map, clamp(uv, uv_limits.xy, uv_limits.zw)) * color;
#elif defined(MOSAICS)
    pixel = mosaic_texel() * color;
#elif defined(BOXES)
    vec2 beyond = abs(local.xy) - inner_size;
    float away = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - edge.x;
    if (edge.y > 0.0) {
        away = abs(away + edge.y / 2.0) - edge.y / 2.0;
    }
    pixel = mix(color, end_color, saturate(local.z)) * saturate(0.5 - away / edge.z);
#elif defined(FIGURES)
    pixel = color * figure_coverage();
#else
    pixel = color;
#endif
}

#endif
