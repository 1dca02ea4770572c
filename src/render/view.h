/* One 3D view as both renderers consume it: triangles and cards, culled, sorted and with every
 * default filled in. Lines, wire frames and the sky have already become ordinary draws.
 *
 * Clip space is OpenGL's: x right, y up, -w <= z <= w. Counter-clockwise there is the front.
 * Colours are gamma space, 0 to 1, with straight alpha. A pixel is
 *     albedo = surface.color * draw.tint * vertex.color * albedo map
 *     light  = ambient(normal) * (1 - vertex.baked.a) + vertex.baked.rgb * 255/128 + the lights
 *     colour = mix(fog colour, albedo * light + highlights + emission, fog(distance to the eye))
 * An additive surface fades to black instead of to the fog's colour. */
#ifndef QUOIN_RENDER_VIEW_H
#define QUOIN_RENDER_VIEW_H

#include "render/attachment.h"
#include "render/map_layout.h"

#include <quoin/scene.h>

/* The way u grows along a surface. Up in the picture is cross(normal, direction) * sign. */
typedef struct {
    qn_vec3 direction;
    float sign;
} qn_tangent;

struct qn_mesh {
    qn_mesh_data data;             /* Finite, indices in range, white spelt out. */
    QN_ARRAY(qn_tangent) tangents; /* One a vertex, once drawn with a normal map. */
    QN_ARRAY(qn_vec2) second_uv;   /* One a vertex, or none. */
    struct qn_mesh_rig *rig;       /* Or NULL: see render/rig.h. */
    qn_box bounds;
    bool flat;       /* In each triangle the three normals are equal. */
    bool has_colors; /* Some vertex is not white. */
    bool has_baked;  /* Some vertex has baked light or occlusion. */
    uint64_t stamp;  /* Changes with the contents, tangents included. */
    qn_attachment cpu, gl;
};

typedef enum {
    QN_MAP_COLOR,  /* Alpha is coverage. */
    QN_MAP_DATA,   /* Channels are independent numbers. */
    QN_MAP_HEIGHT, /* Brightness is height; the map holds its normals. */
    QN_MAP_SKY,    /* The map is a panorama, whichever form the texture has. */
} qn_map_kind;

/* A texture, or one cell of an atlas. Renderers get its texels from qn_map_copy_out. */
typedef struct qn_map {
    int32_t width, height;
    qn_map_kind kind;
    const struct qn_texture *texture; /* Where it came from. */
    int32_t x, y;                     /* The cell's corner there. */
    uint64_t stamp;                   /* Changes with the texels. */
    qn_attachment cpu, gl;
} qn_map;

/* What a surface uses. A renderer spends nothing on a feature whose bit is clear. */
enum {
    QN_USES_ALBEDO_MAP = 1 << 0,
    QN_USES_NORMAL_MAP = 1 << 1, /* Only with QN_SHADE_PIXEL, like the next two. */
    QN_USES_METAL_MAP = 1 << 2,
    QN_USES_SPECULAR = 1 << 3, /* Metallic or smoothness is above zero, or has a map. */
    QN_USES_EMISSION = 1 << 4,
    QN_USES_EMISSION_MAP = 1 << 5,
    QN_USES_FOG = 1 << 6,
    QN_USES_SHADER = 1 << 7,
    QN_USES_MIRRORED = 1 << 8, /* It may be metal, and the view has a picture to mirror. */
};

/* A material, resolved. Equal ones share one of these. */
typedef struct {
    uint32_t uses;
    float color[4];
    qn_vec3 emission;
    float normal_strength; /* Scales x and y of the map's normal, which is texel * 2 - 1. */
    float metallic, smoothness;
    qn_vec2 tiling, offset;
    qn_map *albedo, *normal_map, *metal_map, *emission_map; /* Their sizes may differ. */
    const qn_map_layouts *layouts; /* Or NULL. They replace `sampling` and `clamp`. */
    /* Or NULL. It gets the albedo, normal, emission and finish of the rest, and what it gives back,
     * held to 0 to 1, is lit. Such a surface is never lit at its vertices. */
    const struct qn_shader_use *shader;
    qn_sampling sampling;
    qn_surface_kind kind;
    qn_shading shading;
    qn_depth_mode depth;
    bool clamp, two_sided;
    bool reverse_back; /* Seen from behind, the normal is reversed, bumps and all. */
} qn_surface;

typedef struct {
    qn_light_kind kind;
    qn_vec3 color; /* Times the intensity. */
    qn_vec3 position;
    qn_vec3 direction; /* Unit length, the way the light travels. */
    float range, inverse_range_squared;
    qn_vec3 ball_centre; /* With the radius, a ball around all that a point or spot reaches. */
    float ball_radius;
    /* A spot is scaled by clamp(cos(angle from its axis) * cone_scale + cone_offset, 0, 1)^2.
     * Other lights have 0 and 1. */
    float cone_scale, cone_offset;
    /* World to (s, t, depth) * w, each 0 to 1, for the cookie and the shadow map. t = 0 is the
     * first row of both, which is the top of the light's clip space. */
    qn_mat4 to_map;
    qn_map *cookie; /* Or NULL. Its first level multiplies the colour: bilinear, clamped. */
    int32_t shadow; /* Index in the view's shadows, or -1. */
} qn_view_light;

/* A bit for each of a view's lights. */
typedef struct {
    uint32_t words[QN_MAX_LIGHTS / 32];
} qn_light_set;

/* An unlit, see-through picture that lies parallel to the screen, as a particle does. Its surface
 * has a clamped albedo map, shown once, and nothing else but fog. */
typedef struct {
    qn_vec3 centre;
    qn_color color;
    qn_vec3 right;  /* With `up`, its two edges. */
    float unfogged; /* The share that shows through fog, which is nearly the same all over it. */
    qn_vec3 up;
    int32_t surface;
} qn_card;

typedef struct {
    qn_mesh *mesh; /* Not empty. */
    int32_t first_index, index_count;
    int32_t surface; /* Index in the view's surfaces. */
    bool of_cards;   /* It is a run of the view's `card_order`, at six indices to a card. */
    bool casts;
    bool in_place; /* `model` is the identity. */
    bool mirrored; /* Clockwise is the front, and tangents' signs are flipped. */
    qn_color tint;
    int32_t light_count; /* Of `lights`. */
    /* If set, these move the mesh before `model` does. It is then quick to skin: render/rig.h. */
    const qn_mat4 *joints;
    qn_mat4 model;
    qn_vec3 normal_axes[3]; /* Where the mesh's normals x, y and z go; normalise the sum. */
    int32_t skinning;       /* Numbers the view's skinned draws. */
    qn_box bounds;          /* In the world. Not set for cards. */
    qn_light_set lights;    /* The point and spot lights that reach `bounds`. */
} qn_draw;

enum { QN_CUBE_FACES = 6, QN_CASCADE_MARGIN = 4 };

/* One square of a shadow map. */
typedef struct {
    qn_mat4 to_clip;
    const int32_t *casters; /* Indices in the view's draws, some perhaps past `draw_count`. */
    int32_t caster_count;
    /* For a sun: (s, t) on the first face, times `zoom`, plus `shift`, is (s, t) on this one. */
    float zoom;
    qn_vec2 shift;
} qn_shadow_face;

/* A depth picture to draw first, with its faces one below another. Both sides of a caster count,
 * and cut-outs cut their shadows. A point is moved along its mesh normal by normal_offset * w (w
 * from to_map, 1 for a sun), and is lit where its depth - depth_bias is at most the map's. The
 * result is the mean of four bilinear tests, half a texel away along each diagonal. Outside the map
 * it is lit.
 *
 * A sun takes the last face on which the unmoved point lies QN_CASCADE_MARGIN texels from the
 * edges, or else the first, and divides the offset and the bias by its zoom. For a point light, let
 * d be the way from it and i the axis along which that is longest. The face is 2 * i, or the next
 * if d[i] is negative, and to_map takes (d[i + 1], d[i + 2], |d[i]|). */
typedef struct {
    int32_t size; /* Texels a side, a multiple of 32. */
    float normal_offset, depth_bias;
    qn_shadow_face faces[QN_CUBE_FACES];
    int32_t face_count;
} qn_shadow;

/* Where an anti-aliased pixel's samples lie, in sixteenths of a pixel from its centre, as on a GPU.
 */
enum { QN_SAMPLES = 4 };
static const int32_t QN_SAMPLE_PLACES[QN_SAMPLES][2] = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};

typedef struct qn_view {
    int32_t x, y, width, height; /* Pixels from the top left of the pass's target, inside it. */
    qn_mat4 to_clip;             /* From the world. */
    qn_vec3 eye, forward;
    bool orthographic; /* Then highlights are seen along `forward`. Fog still uses `eye`. */

    /* Coverage and depth are kept for each sample, and their colours averaged at the end. A
     * triangle is still shaded at the pixel's centre. */
    bool antialiased;

    bool clears; /* Else the target's pixels are the background. Depth always starts clear. */
    qn_color clear;
    /* ambient(n) = horizon + (top - horizon) * max(n.z, 0) + (bottom - horizon) * max(-n.z, 0) */
    qn_vec3 ambient_horizon, ambient_top, ambient_bottom;
    bool ambient_varies;
    qn_map *mirrored; /* Or NULL. */
    qn_fog fog;       /* A linear one has end above start. */

    const qn_surface *surfaces;
    int32_t surface_count;
    const qn_view_light *lights; /* The suns come first and light every draw. */
    int32_t light_count, sun_count;
    qn_shadow shadows[QN_MAX_SHADOWS];
    int32_t shadow_count;

    /* The first `solid_count` are opaque or cut out, near to far. They pass where depth is less
     * or equal, write depth, and write alpha 1. The rest follow in order and write no depth: each
     * is tested as its surface's `depth` says (hidden: greater) and put down as its `kind` says. */
    const qn_draw *draws;
    int32_t draw_count, solid_count;
    const qn_card *cards;
    const int32_t *card_order; /* Indices in `cards`. */
    int32_t card_count;        /* Of those. */
    qn_mesh *card_mesh;        /* What draws of cards name: see render/cards.h. */
    int32_t skinning_count;
    int64_t triangle_count;
} qn_view;

/* A surface's maps, any of which may be NULL. */
typedef struct {
    qn_map *all[4];
} qn_surface_maps;

static inline qn_surface_maps qn_maps_of(const qn_surface *surface) {
    return (qn_surface_maps){
        {surface->albedo, surface->normal_map, surface->metal_map, surface->emission_map}};
}

#endif
