// The draws of render/view.h. render/gl/programs.c defines the switches. Those that `if` tests are
// constants in a lean program, whose compiler drops what is not used, and uniforms in a general one.

// With MATERIAL, a game's shader comes first in the fragment stage and defines qn_surface.

#define TINTED (COLORS || INSTANCED || VERTEX_LIT)

#if EVEN_TINT
EVEN PASSED vec4 tint;
#else
PASSED vec4 tint; // Vertex lighting is in it too.
#endif
PASSED vec2 uv;
PASSED vec2 second_uv;
PASSED vec3 position;

#if FLAT_MESH
#define ACROSS_FACE EVEN
#else
#define ACROSS_FACE smooth
#endif
#if PIXEL_LIT
PASSED vec4 baked; // With the share of ambient light that is let in.
ACROSS_FACE PASSED vec3 normal;
ACROSS_FACE PASSED vec3 tangent;
ACROSS_FACE PASSED vec3 bitangent;
#elif MATERIAL
PASSED vec3 normal;
#endif

uniform vec4 color;

#if VERTEX_STAGE

uniform vec4 tiling; // And the offset.
uniform float normal_strength;
layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
layout(location = 3) in vec4 in_color;
layout(location = 4) in vec4 in_baked;
layout(location = 5) in vec4 in_tangent;
layout(location = 6) in vec4 in_tint;
layout(location = 7) in mat4x3 in_model;
layout(location = 11) in mat3 in_normal_axes;
layout(location = 14) in vec4 in_influences; // Each is a joint plus half its weight.
layout(location = 15) in vec2 in_second_uv;

layout(std140) uniform joint_block { mat3x4 joints[256]; }; // Each as its three rows.

mat4x3 mix_joints() {
    ivec4 joint = ivec4(in_influences);
    vec4 weight = fract(in_influences);
    weight /= dot(weight, vec4(1.0));
    return transpose(joints[joint.x] * weight.x + joints[joint.y] * weight.y +
                     joints[joint.z] * weight.z + joints[joint.w] * weight.w);
}

// As qn_mat4_for_normals does it.
vec3 turn_normal(mat3 turn, vec3 facing) {
    mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
    return normalize(cofactors * facing) * (dot(cofactors[2], turn[2]) < 0.0 ? -1.0 : 1.0);
}

vec4 baked_here() {
    const float BAKED_SCALE = 255.0 / 128.0;
    return BAKED ? vec4(in_baked.rgb * BAKED_SCALE, 1.0 - in_baked.a) : vec4(0, 0, 0, 1);
}

#if PIXEL_LIT
void pass_directions(vec3 facing, vec4 along) {
    if (NORMAL_MAP && INSTANCED) {
        mat3 turn = mat3(in_model);
        along = vec4(normalize(turn * along.xyz), along.w * sign(determinant(turn)));
    }
    normal = facing;
    tangent = along.xyz * normal_strength;
    bitangent = cross(facing, tangent) * along.w;
}
#else
vec3 light_at(vec3 world, vec3 facing) {
    vec3 light = ambient_from(facing.z) * baked_here().a + baked_here().rgb;
    lit_point point = lit_point(world, facing, facing, facing, 0.0, light, vec3(0));
    receive_all(point);
    return point.light;
}
#endif

void main() {
    vec3 facing = in_normal;
    vec4 along = in_tangent;
    position = in_position;
    if (SKINNED) {
        mat4x3 skin = mix_joints();
        position = skin * vec4(position, 1.0);
        facing = turn_normal(mat3(skin), facing);
        along.xyz = normalize(mat3(skin) * along.xyz);
    }
    tint = COLORS ? color * in_color : color;
    if (INSTANCED) {
        position = in_model * vec4(position, 1.0);
        facing = normalize(in_normal_axes * facing);
        tint *= in_tint;
    }
    gl_Position = to_clip * vec4(position, 1.0);
    uv = in_uv * tiling.xy + tiling.zw;
    second_uv = in_second_uv;
#if PIXEL_LIT
    baked = baked_here();
    pass_directions(facing, along);
#elif MATERIAL
    normal = facing;
#else
    if (VERTEX_LIT) {
        tint.rgb *= light_at(position, facing);
    }
#endif
}

#else

uniform sampler2D albedo_map, normal_map, metal_map, emission_map;
uniform vec3 emission;
uniform vec2 finish; // Metallic and smoothness.
uniform vec4 layouts[12]; // For each map: its axes; its offset and set; its mirrors and limits.

const int ALBEDO_SLOT = 0, NORMAL_SLOT = 1, METAL_SLOT = 2, EMISSION_SLOT = 3;

// Where to read a map. See render/map_layout.h.
vec2 place_on(int slot) {
    if (!LAID_OUT) {
        return uv;
    }
    vec4 axes = layouts[3 * slot], start = layouts[3 * slot + 1], edges = layouts[3 * slot + 2];
    vec2 place = mat2(axes.xy, axes.zw) * mix(uv, second_uv, start.z) + start.xy;
    place = mix(place, 1.0 - abs(fract(place * 0.5) * 2.0 - 1.0), edges.xy);
    return clamp(place, edges.zw, 1.0 - edges.zw);
}

// A map has straight alpha, unless it was copied from a target, which is premultiplied.
vec4 read_map(sampler2D map, int slot) {
    vec4 texel = texture(map, place_on(slot));
    if ((TARGET_MAPS & (1 << slot)) != 0 && texel.a > 0.0) {
        texel.rgb = min(texel.rgb / texel.a, 1.0);
    }
    return texel;
}

#if PIXEL_LIT || MATERIAL
float side_seen() {
    return REVERSE_BACK && !gl_FrontFacing ? -1.0 : 1.0;
}

vec3 mesh_normal() {
    return FLAT_MESH == 1 ? normal : normalize(normal);
}

vec3 bumped_normal() {
#if PIXEL_LIT
    if (NORMAL_MAP) {
        vec3 bump = read_map(normal_map, NORMAL_SLOT).xyz * 2.0 - 1.0;
        return normalize(mat3(tangent, bitangent, mesh_normal()) * bump) * side_seen();
    }
#endif
    return mesh_normal() * side_seen();
}

// Metallic, smoothness, and the share of ambient light that is let in.
vec3 finish_here() {
    return METAL_MAP ? read_map(metal_map, METAL_SLOT).rga : vec3(finish, 1.0);
}
#endif

#if PIXEL_LIT
// `let_in` is the share of ambient light that the metal map leaves.
lit_point point_here(vec3 bumped, float let_in) {
    vec3 shown = mesh_normal() * side_seen();
    lit_point point = lit_point(position, shown, shown, shown, 0.0, ambient_from(bumped.z), vec3(0));
    point.normal = bumped;
    point.light *= let_in;
    if (BAKED) {
        point.light = point.light * baked.a + baked.rgb;
    }
    return point;
}

uniform sampler2D mirrored_map;

vec3 mirrored_picture(lit_point point) {
    const float PI = 3.14159265;
    vec3 way = reflect(-point.to_eye, point.normal);
    float blur = mirrored_blur(point.smoothness);
    vec2 place = vec2(0.5 + atan(way.x, way.y) / (2.0 * PI),
                      clamp(acos(clamp(way.z, -1.0, 1.0)) / PI, blur, 1.0 - blur));
    return textureLod(mirrored_map, place, log2(blur * float(textureSize(mirrored_map, 0).x))).rgb;
}

// Readies the point for highlights.
void start_shine(inout lit_point point, vec2 metal) {
    point.smoothness = metal.y;
    point.to_eye = normalize(mix(eye.xyz - position, toward_eye.xyz, toward_eye.w));
    float up = mirrored_up(point.normal.z, point.to_eye.z, dot(point.normal, point.to_eye));
    if (MIRRORS) {
        point.shine = mirrored_picture(point) * metal_share(metal.x, metal.y);
    } else {
        point.shine = ambient_from(up) * mirrored_share(up, metal.x, metal.y);
    }
    point.shine *= BAKED ? baked.a : 1.0;
}

vec3 shade(vec3 albedo, vec3 bumped, vec2 metal, float let_in) {
    lit_point point = point_here(bumped, let_in);
    float metallic = metal.x;
    if (SPECULAR) {
        start_shine(point, metal);
        point.shine *= let_in;
    }
    receive_all(point);
    if (!SPECULAR) {
        return albedo * point.light;
    }
    vec3 sheen = vec3(shine_tint(albedo.r, metallic), shine_tint(albedo.g, metallic),
                      shine_tint(albedo.b, metallic));
    float scattered = 1.0 - metal_share(metallic, point.smoothness);
    return albedo * point.light * scattered + point.shine * sheen;
}
#endif

const int FOG_NONE = 0, FOG_LINEAR = 1, FOG_EXPONENTIAL = 2; // As in qn_fog_kind.

vec3 through_fog(vec3 shaded) {
    float away = distance(position, eye.xyz);
    float shown = FOG == FOG_LINEAR        ? fog_linear(away, fog.y, fog.z)
                  : FOG == FOG_EXPONENTIAL ? fog_exponential(away, fog.x)
                                           : fog_squared(away, fog.x);
    return mix(ADDITIVE ? vec3(0) : fog_color.rgb, shaded, shown);
}

void main() {
    vec4 albedo = TINTED ? tint : color;
    if (ALBEDO_MAP) {
        albedo *= read_map(albedo_map, ALBEDO_SLOT);
    }
    vec3 glow = EMISSION ? emission : vec3(0);
    if (EMISSION_MAP) {
        glow *= read_map(emission_map, EMISSION_SLOT).rgb;
    }
#if PIXEL_LIT || MATERIAL
    vec3 bumped = bumped_normal();
    vec3 whole_finish = finish_here();
    vec2 metal = whole_finish.xy;
#endif
#if MATERIAL
    qn_surface(position, vec4(uv, gl_FragCoord.xy), bumped, albedo, glow, metal);
    bumped = normalize(bumped);
    albedo = saturate(albedo);
    glow = saturate(glow);
    metal = saturate(metal);
#endif
#if PIXEL_LIT
    vec3 shaded = shade(albedo.rgb, bumped, metal, whole_finish.z) + glow;
#else
    vec3 shaded = albedo.rgb + glow;
#endif
    if (FOG != FOG_NONE) {
        shaded = through_fog(shaded);
    }
#if CUTOUT
    if (albedo.a < 0.5) {
        discard;
    }
#endif
    pixel = vec4(shaded, 1.0);
    if (BLENDED || ADDITIVE) {
        pixel = vec4(saturate(shaded) * albedo.a, ADDITIVE ? 0.0 : albedo.a);
    }
}

#endif
