#include "render/gl/objects.h"

#include "geometry/tint.h"
#include "render/rig.h"
#include "render/texture.h"

static void allocate_depth(const qn_gl_picture *picture) {
    glBindRenderbuffer(GL_RENDERBUFFER, picture->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, picture->width, picture->height);
}

void qn_gl_picture_fill(qn_gl_health *health, qn_gl_picture *picture, qn_image image,
                        const char *name) {
    if (!picture->texture) {
        glGenTextures(1, &picture->texture);
    }
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    if (!qn_gl_admit_picture(health, name, image.width, image.height)) {
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels);
    if (picture->width != image.width || picture->height != image.height) {
        picture->width = image.width;
        picture->height = image.height;
        picture->checked = false;
        if (picture->depth) {
            allocate_depth(picture);
        }
        qn_gl_poll_soon(health);
    }
}

void qn_gl_picture_for_depth(qn_gl_health *health, qn_gl_picture *picture, int32_t width,
                             int32_t height) {
    qn_gl_picture_free(picture);
    *picture = (qn_gl_picture){.width = width, .height = height};
    glGenTextures(1, &picture->texture);
    glBindTexture(GL_TEXTURE_2D, picture->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, NULL);
    glGenFramebuffers(1, &picture->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, picture->texture, 0);
    glDrawBuffers(1, &(const GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
    qn_gl_check_framebuffer(health, width, height);
    qn_gl_poll_soon(health);
}

void qn_gl_picture_draw_into(qn_gl_health *health, qn_gl_picture *picture, bool needs_depth) {
    if (!picture->framebuffer) {
        glGenFramebuffers(1, &picture->framebuffer);
        glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               picture->texture, 0);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    if (needs_depth && !picture->depth) {
        glGenRenderbuffers(1, &picture->depth);
        allocate_depth(picture);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                  picture->depth);
        picture->checked = false;
    }
    if (!picture->checked) {
        picture->checked = true;
        qn_gl_check_framebuffer(health, picture->width, picture->height);
    }
}

void qn_gl_picture_free(qn_gl_picture *picture) {
    glDeleteFramebuffers(1, &picture->framebuffer);
    glDeleteRenderbuffers(1, &picture->depth);
    glDeleteTextures(1, &picture->texture);
    *picture = (qn_gl_picture){0};
}

/* The source lets go. That may be on any thread, or after the context has gone, so no GL here. */
static void orphan(void *data) {
    qn_gl_object *object = data;
    if (object->store) {
        object->orphaned = true;
        object->store->has_orphans = true;
    } else {
        qn_free(object);
    }
}

static void let_go(qn_gl_object *object) {
    qn_gl_picture_free(&object->picture);
    glDeleteVertexArrays(1, &object->vertex_array);
    glDeleteBuffers(QN_COUNT(object->buffers), object->buffers);
    object->store = NULL;
    if (object->orphaned) {
        qn_free(object);
    }
}

static void remove_objects(qn_gl_store *store, bool all) {
    for (qn_gl_object **link = &store->first; *link;) {
        qn_gl_object *object = *link;
        if (all || object->orphaned) {
            *link = object->next;
            let_go(object);
        } else {
            link = &object->next;
        }
    }
    store->has_orphans = false;
}

void qn_gl_store_sweep(qn_gl_store *store) {
    if (store->has_orphans) {
        remove_objects(store, false);
    }
}

static uint8_t divided(uint8_t channel, uint8_t alpha) {
    return alpha ? (uint8_t)qn_min((channel * 255 + alpha / 2) / alpha, 255) : 0;
}

static void read_back(const qn_gl_picture *picture, qn_texture *target) {
    qn_color *pixels = target->image.pixels;
    glBindFramebuffer(GL_FRAMEBUFFER, picture->framebuffer);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        const qn_color was = pixels[i];
        pixels[i] =
            (qn_color){divided(was.r, was.a), divided(was.g, was.a), divided(was.b, was.a), was.a};
    }
    target->stamp = qn_next_stamp();
}

void qn_gl_store_hand_over(qn_gl_store *store) {
    for (const qn_gl_object *object = store->first; object; object = object->next) {
        qn_texture *target = object->orphaned ? NULL : object->target;
        if (target && target->gl.stamp == target->stamp &&
            object->picture.width == target->image.width &&
            object->picture.height == target->image.height) {
            read_back(&object->picture, target);
        }
    }
}

void qn_gl_store_free(qn_gl_store *store) {
    remove_objects(store, true);
    qn_free(store->scratch.items);
    qn_free(store->mipmaps.texels.items);
}

/* Makes `*held` an object of this store. True if it had to be made. */
static bool adopt(qn_gl_store *store, void **held) {
    qn_gl_object *object = *held;
    if (object && object->store == store) {
        return false;
    }
    if (object) {
        orphan(object);
    }
    object = QN_NEW(qn_gl_object);
    *object = (qn_gl_object){.store = store, .next = store->first};
    store->first = object;
    *held = object;
    qn_gl_poll_soon(store->health);
    return true;
}

/* True if the attachment's object must be filled. */
static bool is_behind(qn_gl_store *store, qn_attachment *attachment, uint64_t stamp) {
    bool behind = adopt(store, &attachment->data) || attachment->stamp != stamp;
    attachment->release = orphan;
    attachment->stamp = stamp;
    return behind;
}

static qn_image premultiplied(qn_gl_store *store, const qn_image *image) {
    int32_t count = image->width * image->height;
    QN_RESERVE(store->scratch, count);
    for (int32_t i = 0; i < count; i++) {
        uint8_t alpha = image->pixels[i].a;
        store->scratch.items[i] =
            qn_color_multiply(image->pixels[i], (qn_color){alpha, alpha, alpha, 255});
    }
    return (qn_image){image->width, image->height, store->scratch.items};
}

qn_gl_picture *qn_gl_texture(qn_gl_store *store, qn_texture *texture) {
    bool behind = is_behind(store, &texture->gl, texture->stamp);
    qn_gl_picture *picture = &((qn_gl_object *)texture->gl.data)->picture;
    if (behind) {
        qn_gl_picture_fill(store->health, picture, premultiplied(store, qn_texture_image(texture)),
                           texture->name);
    }
    return picture;
}

qn_gl_picture *qn_gl_target(qn_gl_store *store, qn_texture *target) {
    qn_gl_picture *picture = qn_gl_texture(store, target);
    ((qn_gl_object *)target->gl.data)->target = target;
    return picture;
}

qn_gl_picture *qn_gl_map(qn_gl_store *store, qn_map *map) {
    bool behind = is_behind(store, &map->gl, map->stamp);
    qn_gl_picture *picture = &((qn_gl_object *)map->gl.data)->picture;
    if (behind) {
        qn_mipmaps *mipmaps = &store->mipmaps;
        qn_texture_unpack(map->texture);
        qn_map_copy_out(map, mipmaps);
        const qn_image largest = {map->width, map->height, (qn_color *)mipmaps->levels[0].texels};
        qn_gl_picture_fill(store->health, picture, largest, map->texture->name);
        for (int32_t i = 1; i < mipmaps->level_count; i++) {
            const qn_mipmap *level = &mipmaps->levels[i];
            glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA8, level->width, level->height, 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, level->texels);
        }
    }
    return picture;
}

void qn_gl_map_capture(qn_gl_store *store, qn_map *map) {
    if (map->texture->is_target) {
        qn_gl_picture_draw_into(store->health, qn_gl_texture(store, (qn_texture *)map->texture),
                                false);
        const qn_gl_picture *copy = qn_gl_map(store, map);
        glBindTexture(GL_TEXTURE_2D, copy->texture);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, map->x, map->y, copy->width, copy->height);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void qn_gl_attribute(GLuint location, GLint count, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                          (const void *)offset);
}

static void upload_mesh(qn_gl_object *object, const qn_mesh *mesh) {
    GLenum usage = object->vertex_array ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW;
    if (!object->vertex_array) {
        glGenVertexArrays(1, &object->vertex_array);
        glGenBuffers(QN_COUNT(object->buffers), object->buffers);
    }
    const qn_mesh_data *data = &mesh->data;
    glBindVertexArray(object->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, object->buffers[QN_BUFFER_INDICES]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, data->indices.count * (GLsizeiptr)sizeof(uint32_t),
                 data->indices.items, usage);
    glBindBuffer(GL_ARRAY_BUFFER, object->buffers[QN_BUFFER_VERTICES]);
    glBufferData(GL_ARRAY_BUFFER, data->vertices.count * (GLsizeiptr)sizeof(qn_vertex),
                 data->vertices.items, usage);
    qn_gl_attribute(QN_ATTRIBUTE_POSITION, 3, GL_FLOAT, sizeof(qn_vertex),
                    offsetof(qn_vertex, position));
    qn_gl_attribute(QN_ATTRIBUTE_NORMAL, 3, GL_FLOAT, sizeof(qn_vertex),
                    offsetof(qn_vertex, normal));
    qn_gl_attribute(QN_ATTRIBUTE_UV, 2, GL_FLOAT, sizeof(qn_vertex), offsetof(qn_vertex, uv));
    qn_gl_attribute(QN_ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, sizeof(qn_vertex),
                    offsetof(qn_vertex, color));
    qn_gl_attribute(QN_ATTRIBUTE_BAKED, 4, GL_UNSIGNED_BYTE, sizeof(qn_vertex),
                    offsetof(qn_vertex, baked));
    glDisableVertexAttribArray(QN_ATTRIBUTE_TANGENT);
    if (mesh->tangents.count > 0) {
        glBindBuffer(GL_ARRAY_BUFFER, object->buffers[QN_BUFFER_TANGENTS]);
        glBufferData(GL_ARRAY_BUFFER, mesh->tangents.count * (GLsizeiptr)sizeof(qn_tangent),
                     mesh->tangents.items, usage);
        qn_gl_attribute(QN_ATTRIBUTE_TANGENT, 4, GL_FLOAT, sizeof(qn_tangent), 0);
    }
    glDisableVertexAttribArray(QN_ATTRIBUTE_INFLUENCES);
    if (qn_mesh_is_quick_to_skin(mesh)) {
        qn_gl_upload_influences(object->buffers[QN_BUFFER_INFLUENCES], mesh);
    }
    if (mesh->second_uv.count > 0) {
        glBindBuffer(GL_ARRAY_BUFFER, object->buffers[QN_BUFFER_SECOND_UV]);
        glBufferData(GL_ARRAY_BUFFER, mesh->second_uv.count * (GLsizeiptr)sizeof(qn_vec2),
                     mesh->second_uv.items, usage);
        qn_gl_attribute(QN_ATTRIBUTE_SECOND_UV, 2, GL_FLOAT, sizeof(qn_vec2), 0);
    } else {
        glBindBuffer(GL_ARRAY_BUFFER, object->buffers[QN_BUFFER_VERTICES]);
        qn_gl_attribute(QN_ATTRIBUTE_SECOND_UV, 2, GL_FLOAT, sizeof(qn_vertex),
                        offsetof(qn_vertex, uv));
    }
}

qn_gl_object *qn_gl_mesh(qn_gl_store *store, qn_mesh *mesh) {
    if (is_behind(store, &mesh->gl, mesh->stamp)) {
        upload_mesh(mesh->gl.data, mesh);
    }
    return mesh->gl.data;
}
