/* 2D passes. The whole frame's items are uploaded once, and each batch is then one call. */
#include "render/gl/gl.h"
#include "render/gl/shaders.h"

#include <string.h>

typedef struct {
    qn_vec2 position;
    qn_color color;
} plain_vertex;

typedef struct {
    plain_vertex base;
    qn_vec2 texel;
    uint16_t source[4];
} quad_vertex;

typedef struct {
    plain_vertex base;
    qn_vec2 local; /* Pixels from the mosaic's corner. */
    qn_vec2 cell_size;
    float first_cell, columns;
} mosaic_vertex;

typedef struct {
    plain_vertex base;
    qn_vec3 local; /* With z the place along the gradient. */
    qn_vec2 half_size;
    qn_vec3 edge;
    qn_color end_color;
} box_vertex;

typedef struct {
    plain_vertex base;
    float radius, softness;
    float first_side, side_count;
} figure_vertex;

enum { TABLE_WIDTH = 2048 }; /* Of the textures that hold mosaics' cells and figures' sides. */

static const qn_vec2 unit_corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static void describe_vertices(qn_batch_kind kind) {
    static const size_t strides[QN_BATCH_KINDS] = {
        [QN_BATCH_QUADS] = sizeof(quad_vertex),      [QN_BATCH_MOSAICS] = sizeof(mosaic_vertex),
        [QN_BATCH_BOXES] = sizeof(box_vertex),       [QN_BATCH_FIGURES] = sizeof(figure_vertex),
        [QN_BATCH_TRIANGLES] = sizeof(plain_vertex),
    };
    size_t stride = strides[kind];
    qn_gl_attribute(0, 2, GL_FLOAT, stride, offsetof(plain_vertex, position));
    qn_gl_attribute(1, 4, GL_UNSIGNED_BYTE, stride, offsetof(plain_vertex, color));
    if (kind == QN_BATCH_QUADS) {
        qn_gl_attribute(2, 2, GL_FLOAT, stride, offsetof(quad_vertex, texel));
        qn_gl_attribute(3, 4, GL_UNSIGNED_SHORT, stride, offsetof(quad_vertex, source));
    } else if (kind == QN_BATCH_MOSAICS) {
        qn_gl_attribute(2, 2, GL_FLOAT, stride, offsetof(mosaic_vertex, local));
        qn_gl_attribute(3, 4, GL_FLOAT, stride, offsetof(mosaic_vertex, cell_size));
    } else if (kind == QN_BATCH_FIGURES) {
        qn_gl_attribute(3, 4, GL_FLOAT, stride, offsetof(figure_vertex, radius));
    } else if (kind == QN_BATCH_BOXES) {
        qn_gl_attribute(2, 3, GL_FLOAT, stride, offsetof(box_vertex, local));
        qn_gl_attribute(3, 2, GL_FLOAT, stride, offsetof(box_vertex, half_size));
        qn_gl_attribute(4, 3, GL_FLOAT, stride, offsetof(box_vertex, edge));
        qn_gl_attribute(5, 4, GL_UNSIGNED_BYTE, stride, offsetof(box_vertex, end_color));
    }
}

bool qn_gl_flat_create(qn_gl_flat *flat, qn_error *err) {
    static const char *const switches[QN_BATCH_KINDS] = {
        [QN_BATCH_QUADS] = "#define QUADS\n",         [QN_BATCH_MOSAICS] = "#define MOSAICS\n",
        [QN_BATCH_BOXES] = "#define BOXES\n",         [QN_BATCH_FIGURES] = "#define FIGURES\n",
        [QN_BATCH_TRIANGLES] = "#define TRIANGLES\n",
    };
    glGenTextures(1, &flat->cell_texture);
    glGenTextures(1, &flat->side_texture);
    glGenBuffers(1, &flat->quad_indices);
    for (int32_t i = 0; i < QN_BATCH_KINDS; i++) {
        qn_gl_flat_kind *kind = &flat->kinds[i];
        qn_gl_link link = qn_gl_link_start((const char *const[]){switches[i], qn_glsl_flat, NULL});
        if (!qn_gl_link_finish(&link, err)) {
            return false;
        }
        kind->program = link.program;
        glUseProgram(kind->program);
        glUniform1i(glGetUniformLocation(kind->program, "table"), QN_UNIT_TABLE);
        kind->to_clip = glGetUniformLocation(kind->program, "to_clip");
        kind->to_uv = glGetUniformLocation(kind->program, "to_uv");
        glGenVertexArrays(1, &kind->vertex_array);
        glGenBuffers(1, &kind->buffer);
        glBindVertexArray(kind->vertex_array);
        glBindBuffer(GL_ARRAY_BUFFER, kind->buffer);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, flat->quad_indices);
        describe_vertices((qn_batch_kind)i);
    }
    return true;
}

void qn_gl_flat_destroy(qn_gl_flat *flat) {
    for (int32_t i = 0; i < QN_BATCH_KINDS; i++) {
        glDeleteProgram(flat->kinds[i].program);
        glDeleteVertexArrays(1, &flat->kinds[i].vertex_array);
        glDeleteBuffers(1, &flat->kinds[i].buffer);
    }
    glDeleteBuffers(1, &flat->quad_indices);
    glDeleteTextures(1, &flat->cell_texture);
    glDeleteTextures(1, &flat->side_texture);
    qn_gl_figures_free(&flat->figures);
    qn_free(flat->words.items);
}

/* Room for `count` elements, which `send` then uploads. */
static void *reserve(qn_gl_flat *flat, int32_t count, size_t size) {
    flat->words.count = count * (int32_t)(size / sizeof(uint32_t));
    QN_RESERVE(flat->words, flat->words.count);
    return flat->words.items;
}

static void send(const qn_gl_flat *flat, GLenum target, GLuint buffer) {
    if (flat->words.count > 0) {
        glBindBuffer(target, buffer);
        glBufferData(target, flat->words.count * (GLsizeiptr)sizeof(uint32_t), flat->words.items,
                     GL_STREAM_DRAW);
    }
}

static void upload_indices(qn_gl_flat *flat, int32_t quads) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    flat->quad_capacity = quads + quads / 2;
    uint32_t *indices = reserve(flat, 6 * flat->quad_capacity, sizeof *indices);
    for (int32_t i = 0; i < 6 * flat->quad_capacity; i++) {
        indices[i] = (uint32_t)(i / 6 * 4) + corners[i % 6];
    }
    glBindVertexArray(flat->kinds[QN_BATCH_QUADS].vertex_array);
    send(flat, GL_ELEMENT_ARRAY_BUFFER, flat->quad_indices);
}

static void upload_quads(qn_gl_flat *flat, const qn_frame *frame) {
    quad_vertex *vertex = reserve(flat, 4 * frame->quads.count, sizeof *vertex);
    for (int32_t i = 0; i < frame->quads.count; i++) {
        const qn_quad *quad = &frame->quads.items[i];
        for (int32_t k = 0; k < 4; k++) {
            qn_vec2 at = unit_corners[k];
            qn_vec2 offset =
                qn_v2_add(qn_v2_scale(quad->across, at.x), qn_v2_scale(quad->down, at.y));
            *vertex++ = (quad_vertex){{qn_v2_add(quad->corner, offset), quad->tint},
                                      {(float)quad->u + (float)quad->width * at.x,
                                       (float)quad->v + (float)quad->height * at.y},
                                      {quad->u, quad->v, quad->width, quad->height}};
        }
    }
    send(flat, GL_ARRAY_BUFFER, flat->kinds[QN_BATCH_QUADS].buffer);
}

/* A list that a shader reads from a texture of integers. */
typedef struct {
    const char *name;
    const void *entries;
    int32_t count;
    size_t entry_size;
    GLint storage;
    GLenum format, type;
} table;

static void upload_table(qn_gl *gl, GLuint texture, table list) {
    const int32_t rows = (list.count + TABLE_WIDTH - 1) / TABLE_WIDTH;
    if (rows == 0 || !qn_gl_admit_picture(&gl->health, list.name, TABLE_WIDTH, rows)) {
        return;
    }
    void *padded = reserve(&gl->flat, rows * TABLE_WIDTH, list.entry_size);
    memcpy(padded, list.entries, (size_t)list.count * list.entry_size);
    qn_gl_bind_table(texture);
    glTexImage2D(GL_TEXTURE_2D, 0, list.storage, TABLE_WIDTH, rows, 0, list.format, list.type,
                 padded);
}

static void upload_mosaics(qn_gl_flat *flat, const qn_frame *frame) {
    mosaic_vertex *vertices = reserve(flat, 4 * frame->mosaics.count, sizeof *vertices);
    for (int32_t i = 0; i < 4 * frame->mosaics.count; i++) {
        const qn_mosaic *mosaic = &frame->mosaics.items[i / 4];
        const qn_vec2 size = qn_mosaic_size(mosaic);
        const qn_vec2 local = {size.x * unit_corners[i % 4].x, size.y * unit_corners[i % 4].y};
        vertices[i] = (mosaic_vertex){{qn_v2_add(mosaic->corner, local), mosaic->tint},
                                      local,
                                      {(float)mosaic->cell_width, (float)mosaic->cell_height},
                                      (float)mosaic->first_cell,
                                      (float)mosaic->columns};
    }
    send(flat, GL_ARRAY_BUFFER, flat->kinds[QN_BATCH_MOSAICS].buffer);
}

/* The corner is put on a sixteenth of a pixel, where every rasteriser leaves it, and its
 * place in the box is worked out from there. */
static box_vertex box_corner(const qn_round_box *box, qn_vec2 at) {
    float margin = box->softness / 2 + 1;
    qn_vec2 along = qn_v2_scale(box->axis, (2 * at.x - 1) * (box->half_size.x + margin));
    qn_vec2 aside =
        qn_v2_scale(qn_v2(-box->axis.y, box->axis.x), (2 * at.y - 1) * (box->half_size.y + margin));
    qn_vec2 position = qn_v2_add(box->centre, qn_v2_add(along, aside));
    position = qn_v2(roundf(position.x * 16) / 16, roundf(position.y * 16) / 16);
    qn_vec2 offset = qn_v2_sub(position, box->centre);
    qn_vec2 local = {qn_v2_dot(offset, box->axis), qn_v2_cross(box->axis, offset)};
    return (box_vertex){{position, box->color},
                        {local.x, local.y, 0.5F + qn_v2_dot(local, box->gradient)},
                        box->half_size,
                        {box->radius, box->stroke, box->softness},
                        box->end_color};
}

static void upload_boxes(qn_gl_flat *flat, const qn_frame *frame) {
    box_vertex *vertices = reserve(flat, 4 * frame->boxes.count, sizeof *vertices);
    for (int32_t i = 0; i < 4 * frame->boxes.count; i++) {
        vertices[i] = box_corner(&frame->boxes.items[i / 4], unit_corners[i % 4]);
    }
    send(flat, GL_ARRAY_BUFFER, flat->kinds[QN_BATCH_BOXES].buffer);
}

static void upload_figures(qn_gl_flat *flat) {
    const int32_t count = 4 * flat->figures.bands.count;
    figure_vertex *vertices = reserve(flat, count, sizeof *vertices);
    for (int32_t i = 0; i < count; i++) {
        const qn_gl_band *band = &flat->figures.bands.items[i / 4];
        const qn_vec2 corner = {
            (float)(unit_corners[i % 4].x > 0 ? band->pixels.x1 : band->pixels.x0),
            (float)(unit_corners[i % 4].y > 0 ? band->pixels.y1 : band->pixels.y0)};
        vertices[i] = (figure_vertex){{corner, band->figure->color},
                                      band->figure->radius,
                                      band->figure->softness,
                                      (float)band->first_side,
                                      (float)band->side_count};
    }
    send(flat, GL_ARRAY_BUFFER, flat->kinds[QN_BATCH_FIGURES].buffer);
}

static void upload_triangles(qn_gl_flat *flat, const qn_frame *frame) {
    plain_vertex *vertices = reserve(flat, 3 * frame->triangles.count, sizeof *vertices);
    for (int32_t i = 0; i < 3 * frame->triangles.count; i++) {
        const qn_flat_triangle *triangle = &frame->triangles.items[i / 3];
        vertices[i] = (plain_vertex){triangle->corners[i % 3], triangle->colors[i % 3]};
    }
    send(flat, GL_ARRAY_BUFFER, flat->kinds[QN_BATCH_TRIANGLES].buffer);
}

void qn_gl_flat_upload(qn_gl *gl, const qn_frame *frame) {
    qn_gl_flat *flat = &gl->flat;
    qn_gl_figures_cut(&flat->figures, frame);
    const int32_t quads = qn_max(qn_max(frame->quads.count, frame->mosaics.count),
                                 qn_max(frame->boxes.count, flat->figures.bands.count));
    if (quads > flat->quad_capacity) {
        upload_indices(flat, quads);
        qn_gl_poll_soon(&gl->health);
    }
    upload_quads(flat, frame);
    upload_table(gl, flat->cell_texture,
                 (table){"the frame's tiles", frame->cells.items, frame->cells.count,
                         sizeof(qn_mosaic_cell), GL_RG16UI, GL_RG_INTEGER, GL_UNSIGNED_SHORT});
    upload_mosaics(flat, frame);
    upload_boxes(flat, frame);
    upload_table(gl, flat->side_texture,
                 (table){"the frame's polygons and curves", flat->figures.sides.items,
                         flat->figures.sides.count, sizeof(qn_gl_side), GL_RGBA32UI,
                         GL_RGBA_INTEGER, GL_UNSIGNED_INT});
    upload_figures(flat);
    upload_triangles(flat, frame);
}

static void set_blend(qn_blend blend) {
    if (blend == QN_BLEND_ADD) {
        glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
    } else if (blend == QN_BLEND_SCREEN) {
        glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE);
    } else if (blend == QN_BLEND_MULTIPLY) {
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    } else {
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void use_own_program(qn_gl *gl, const qn_pass *pass, const qn_batch *batch) {
    const qn_gl_flat_kind *kind = &gl->flat.kinds[batch->kind];
    glUseProgram(kind->program);
    glUniform2f(kind->to_clip, 2 / (float)pass->width, 2 / (float)pass->height);
    if (batch->texture != NULL) {
        qn_filter filter = batch->texture->filter;
        glActiveTexture(GL_TEXTURE0 + QN_UNIT_ALBEDO);
        const qn_gl_picture *picture = qn_gl_texture(&gl->store, batch->texture);
        qn_gl_bind(QN_UNIT_ALBEDO, picture->texture, gl->flat_samplers[filter]);
        glUniform3f(kind->to_uv, 1 / (float)picture->width, 1 / (float)picture->height,
                    filter == QN_FILTER_NEAREST ? QN_TEXEL_BIAS : 0);
    }
    if (batch->kind == QN_BATCH_MOSAICS) {
        qn_gl_bind_table(gl->flat.cell_texture);
    } else if (batch->kind == QN_BATCH_FIGURES) {
        qn_gl_bind_table(gl->flat.side_texture);
    }
}

static void draw_batch(qn_gl *gl, const qn_pass *pass, const qn_batch *batch) {
    if (!batch->shader) {
        use_own_program(gl, pass, batch);
    } else if (!qn_gl_use_shader(gl, batch->shader)) {
        return;
    }
    set_blend(batch->blend);
    qn_bounds clip = batch->clip;
    glScissor(clip.x0, clip.y0, qn_max(clip.x1 - clip.x0, 0), qn_max(clip.y1 - clip.y0, 0));
    glBindVertexArray(gl->flat.kinds[batch->kind].vertex_array);
    if (batch->kind == QN_BATCH_TRIANGLES) {
        glDrawArrays(GL_TRIANGLES, 3 * batch->first, 3 * batch->count);
        return;
    }
    int32_t first = batch->first;
    int32_t end = first + batch->count;
    if (batch->kind == QN_BATCH_FIGURES) {
        first = gl->flat.figures.first_bands.items[first];
        end = gl->flat.figures.first_bands.items[end];
    }
    glDrawElements(GL_TRIANGLES, 6 * (end - first), GL_UNSIGNED_INT,
                   (const void *)(6 * sizeof(uint32_t) * (size_t)first));
}

void qn_gl_flat_draw(qn_gl *gl, const qn_frame *frame, const qn_pass *pass) {
    glViewport(0, 0, pass->width, pass->height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glEnable(GL_SCISSOR_TEST);
    qn_gl_bind(QN_UNIT_ALBEDO, 0, 0); /* It may still hold this pass's target. */
    for (int32_t i = 0; i < pass->batch_count; i++) {
        const qn_batch *batch = &frame->batches.items[pass->first_batch + i];
        if (batch->count > 0) {
            draw_batch(gl, pass, batch);
        }
    }
}
