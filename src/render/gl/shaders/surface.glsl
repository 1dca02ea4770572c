// The draws of render/view.h. Each switch is defined by render/gl/programs.c, so a program holds
// only what its material, mesh and lights use.

#define MAPPED (ALBEDO_MAP + NORMAL_MAP + METAL_MAP + EMISSION_MAP > 0)
#define POSITIONED (FOG + PIXEL_LIT > 0)
#define TINTED (COLORS + INSTANCED + VERTEX_LIT > 0)

#if EVEN_TINT
flat PASSED vec4 tint;
#elif TINTED
PASSED vec4 tint; // Vertex lighting is in it too.
#endif
#if MAPPED
PASSED vec2 uv;
#endif
#if POSITIONED
PASSED vec3 position;
#endif
#if PIXEL_LIT && BAKED
PASSED vec4 baked;
#endif

#if FLAT_MESH
#define ACROSS_FACE flat
#else
#define ACROSS_FACE smooth
#endif
#if PIXEL_LIT
ACROSS_FACE PASSED vec3 normal;
#endif
#if NORMAL_MAP
ACROSS_FACE PASSED vec3 tangent;
ACROSS_FACE PASSED vec3 bitangent;
#endif

uniform vec4 color;
const float BAKED_SCALE = 255.0 / 128.0;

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

#if VERTEX_LIT
vec3 light_at(vec3 world, vec3 facing) {
    lit_point point = lit_point(world, facing, facing, facing, 0.0, ambient_from(facing.z), vec3(0));
#if BAKED
    point.light = point.light * (1.0 - in_baked.a) + in_baked.rgb * BAKED_SCALE;
#endif
    receive_all(point);
    return point.light;
}
#endif

void main() {
    vec3 world = in_position;
    vec3 facing = in_normal;
#if INSTANCED
    world = in_model * vec4(in_position, 1.0);
    facing = normalize(in_normal_axes * in_normal);
#endif
    gl_Position = to_clip * vec4(world, 1.0);

#if TINTED
    tint = color;
#endif
#if COLORS
    tint *= in_color;
#endif
#if INSTANCED
    tint *= in_tint;
#endif
#if VERTEX_LIT
    tint.rgb *= light_at(world, facing);
#endif
#if MAPPED
    uv = in_uv * tiling.xy + tiling.zw;
#endif
#if POSITIONED
    position = world;
#endif
#if PIXEL_LIT
    normal = facing;
#endif
#if PIXEL_LIT && BAKED
    baked = vec4(in_baked.rgb * BAKED_SCALE, 1.0 - in_baked.a);
#endif
#if NORMAL_MAP
    vec4 along = in_tangent;
#if INSTANCED
    along = vec4(normalize(mat3(in_model) * along.xyz), along.w * sign(determinant(mat3(in_model))));
#endif
    tangent = along.xyz * normal_strength;
    bitangent = cross(facing, tangent) * along.w;
#endif
}

#else

uniform sampler2D albedo_map, normal_map, metal_map, emission_map;
uniform vec3 emission;
uniform vec2 finish; // Metallic and smoothness.

#if PIXEL_LIT
lit_point point_here() {
    lit_point point = lit_point(position, normal, normal, normal, 0.0, vec3(0), vec3(0));
#if !FLAT_MESH
    point.mesh_normal = point.normal = normalize(normal);
#endif
#if NORMAL_MAP
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    point.normal = normalize(mat3(tangent, bitangent, point.mesh_normal) * bump);
#endif
    return point;
}

vec3 shade(vec3 albedo) {
    lit_point point = point_here();
    float open = 1.0;
#if BAKED
    open = baked.a;
    point.light = baked.rgb;
#endif
    point.light += ambient_from(point.normal.z) * open;
#if SPECULAR
    vec2 metal = finish;
#if METAL_MAP
    metal = texture(metal_map, uv).rg;
#endif
    point.smoothness = metal.y;
    point.to_eye = normalize(mix(eye.xyz - position, toward_eye.xyz, toward_eye.w));
    float share = metal_share(metal.x, metal.y);
    float up = mirrored_up(point.normal.z, point.to_eye.z, dot(point.normal, point.to_eye));
    point.shine = ambient_from(up) * open * share;
    receive_all(point);
    vec3 sheen = vec3(shine_tint(albedo.r, metal.x), shine_tint(albedo.g, metal.x),
                      shine_tint(albedo.b, metal.x));
    return albedo * point.light * (1.0 - share) + point.shine * sheen;
#else
    receive_all(point);
    return albedo * point.light;
#endif
}
#endif

#if FOG
vec3 through_fog(vec3 shaded) {
    float away = distance(position, eye.xyz);
#if FOG == 1
    float shown = fog_linear(away, fog.y, fog.z);
#elif FOG == 2
    float shown = fog_exponential(away, fog.x);
#else
    float shown = fog_squared(away, fog.x);
#endif
    return mix(ADDITIVE == 1 ? vec3(0) : fog_color.rgb, shaded, shown);
}
#endif

void main() {
#if TINTED
    vec4 albedo = tint;
#else
    vec4 albedo = color;
#endif
#if ALBEDO_MAP
    albedo *= texture(albedo_map, uv);
#endif
    vec3 shaded = albedo.rgb;
#if PIXEL_LIT
    shaded = shade(albedo.rgb);
#endif
#if EMISSION_MAP
    shaded += emission * texture(emission_map, uv).rgb;
#elif EMISSION
    shaded += emission;
#endif
#if FOG
    shaded = through_fog(shaded);
#endif
#if CUTOUT
    if (albedo.a < 0.5) {
        discard;
    }
#endif
#if BLENDED || ADDITIVE
    pixel = vec4(saturate(shaded) * albedo.a, ADDITIVE == 1 ? 0.0 : albedo.a);
#else
    pixel = vec4(shaded, 1.0);
#endif
}

#endif
