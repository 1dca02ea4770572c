/* Walks the scene graph, and writes the objects that it places into one grid. */
#include "import/vox/document.h"

#include <stdlib.h>

/* A node costs as much as this many voxels, which bounds the memory of the objects too. */
enum { NODE_WORK = 256, MAX_WORK = QN_MAX_FILE_BYTES / QN_VOX_VOXEL_BYTES };

static qn_cell turned(const qn_vox_pose *pose, qn_cell cell) {
    return qn_cell_add(
        qn_cell_add(qn_cell_scale(pose->axes[0], cell.x), qn_cell_scale(pose->axes[1], cell.y)),
        qn_cell_scale(pose->axes[2], cell.z));
}

static qn_vox_pose combined(const qn_vox_pose *parent, const qn_vox_pose *child) {
    return (qn_vox_pose){{turned(parent, child->axes[0]), turned(parent, child->axes[1]),
                          turned(parent, child->axes[2])},
                         qn_cell_add(turned(parent, child->offset), parent->offset)};
}

/* A model turns about the corner at half its size, rounded down. Both corners of the voxel are
 * turned, as either may end up the lower. */
static qn_cell place_voxel(const qn_vox_object *object, qn_cell voxel) {
    const qn_cell size = object->model->size;
    const qn_cell low = qn_cell_sub(voxel, qn_cell_at(size.x / 2, size.y / 2, size.z / 2));
    const qn_cell high = qn_cell_add(low, qn_cell_at(1, 1, 1));
    const qn_region box =
        qn_region_between(turned(&object->pose, low), turned(&object->pose, high));
    return qn_cell_add(box.min, object->pose.offset);
}

qn_region qn_vox_object_region(const qn_vox_object *object) {
    const qn_cell last = qn_cell_sub(object->model->size, qn_cell_at(1, 1, 1));
    return qn_region_between(place_voxel(object, qn_cell_at(0, 0, 0)), place_voxel(object, last));
}

/* Orders layer ids, and nodes, whose first field is their id. */
static int compare_ids(const void *first, const void *second) {
    const int32_t a = *(const int32_t *)first;
    const int32_t b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

static bool is_shown(const qn_vox_document *document, const qn_vox_node *node) {
    const size_t count = (size_t)document->hidden_layers.count;
    return !node->hidden && (count == 0 || !bsearch(&node->layer, document->hidden_layers.items,
                                                    count, sizeof(int32_t), compare_ids));
}

static bool add_object(qn_vox_document *document, int32_t model, qn_vox_object object) {
    if (model >= document->models.count) {
        return QN_VOX_FAIL(document, "damaged: model %d is used but is not in the file", model + 1);
    }
    object.model = &document->models.items[model];
    document->work += (int64_t)object.model->voxels.left / QN_VOX_VOXEL_BYTES;
    if (object.model->voxels.left > 0) {
        *QN_PUSH(document->objects) = object;
    }
    return true;
}

/* `around` has the pose and name that the nodes above give. */
static bool visit(qn_vox_document *document, int32_t id, qn_vox_object around, int32_t depth) {
    const qn_vox_node *node = bsearch(&id, document->nodes.items, (size_t)document->nodes.count,
                                      sizeof *node, compare_ids);
    if (!node) {
        return QN_VOX_FAIL(document, "damaged: node %d is used but is not in the file", id);
    }
    if (depth > QN_MAX_NESTING) {
        return QN_VOX_FAIL(document, "the scene graph is nested deeper than the limit of %d",
                           QN_MAX_NESTING);
    }
    document->work += NODE_WORK;
    if (document->work > MAX_WORK) {
        return QN_VOX_FAIL(document, "the scene unpacks to more than the limit of %d MB",
                           QN_MAX_FILE_BYTES >> 20);
    }
    if (!is_shown(document, node)) {
        return true;
    }
    around.pose = combined(&around.pose, &node->pose);
    around.name = node->name.left > 0 ? node->name : around.name;
    bool ok = node->model < 0 || add_object(document, node->model, around);
    for (qn_binary children = node->children; ok && children.left > 0;) {
        ok = visit(document, qn_binary_i32(&children), around, depth + 1);
    }
    return ok;
}

bool qn_vox_find_objects(qn_vox_document *document) {
    const qn_vox_object world = {.pose = QN_VOX_UNMOVED};
    if (document->hidden_layers.count > 0) {
        qsort(document->hidden_layers.items, (size_t)document->hidden_layers.count, sizeof(int32_t),
              compare_ids);
    }
    if (document->nodes.count > 0) {
        qsort(document->nodes.items, (size_t)document->nodes.count, sizeof(qn_vox_node),
              compare_ids);
        if (!visit(document, document->nodes.items[0].id, world, 0)) {
            return false;
        }
    } else if (document->models.count > 0) {
        /* With no graph, the models are the frames of an animation, standing on the ground. */
        qn_vox_object standing = world;
        standing.pose.offset.z = document->models.items[0].size.z / 2;
        add_object(document, 0, standing);
        if (document->models.count > 1) {
            qn_omit(&document->voxels.left_out, "animation");
        }
    }
    return document->objects.count > 0 || QN_VOX_FAIL(document, "it has no visible voxels");
}

static qn_region bounds_of_objects(const qn_vox_document *document) {
    qn_region all = qn_vox_object_region(&document->objects.items[0]);
    for (int32_t i = 1; i < document->objects.count; i++) {
        const qn_region one = qn_vox_object_region(&document->objects.items[i]);
        all.min = qn_region_between(all.min, one.min).min;
        all.max = qn_region_between(all.max, one.max).max;
    }
    return all;
}

static void write_object(qn_voxels *voxels, const qn_vox_object *object) {
    const qn_binary *packed = &object->model->voxels;
    for (size_t at = 0; at < packed->left; at += QN_VOX_VOXEL_BYTES) {
        const uint8_t *voxel = packed->next + at;
        const qn_cell cell = place_voxel(object, qn_cell_at(voxel[0], voxel[1], voxel[2]));
        qn_grid_set(&voxels->grid, qn_cell_sub(cell, voxels->origin), voxel[3]);
    }
}

bool qn_vox_fill_grid(qn_vox_document *document, int32_t margin) {
    qn_voxels *voxels = &document->voxels;
    const qn_region bounds = bounds_of_objects(document);
    voxels->origin = qn_cell_sub(bounds.min, qn_cell_at(margin, margin, 0));
    const qn_cell end = qn_cell_add(bounds.max, qn_cell_at(margin + 1, margin + 1, margin + 1));
    qn_error cause;
    if (!qn_grid_create(&voxels->grid, qn_cell_sub(end, voxels->origin), &cause)) {
        return QN_VOX_FAIL(document, "%s", cause.message);
    }
    for (int32_t i = 0; i < document->objects.count; i++) {
        if (!document->objects.items[i].skipped) {
            write_object(voxels, &document->objects.items[i]);
        }
    }
    return true;
}
