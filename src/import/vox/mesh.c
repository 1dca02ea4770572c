/* Voxels as a mesh, and as a model with a part for each finish. */
#include "import/model/model.h"
#include "import/vox/document.h"
#include "render/mesher/blocks.h"

/* A face's vertices and indices, and how many faces fit in the limit on unpacked contents. */
enum {
    FACE_BYTES = 4 * sizeof(qn_vertex) + 6 * sizeof(uint32_t),
    MOST_FACES = QN_MAX_FILE_BYTES / FACE_BYTES,
    PART_VERTICES =
        1 << 19, /* A part is handed over at this size, so that no more is held twice. */
};

typedef void face_taker(void *context, int32_t kind, const qn_face *face);

/* Each kind has a material of its own, so that only faces of one colour are merged. */
typedef struct {
    qn_material materials[QN_VOXEL_KINDS];
    qn_block blocks[QN_VOXEL_KINDS];
    qn_block_set set;
    qn_rows rows;
    qn_block_faces faces;
} mesher;

static void mesh_region(mesher *self, const qn_grid *grid, qn_region region, face_taker *take,
                        void *context) {
    self->faces.count = 0;
    QN_WIDE(qn_blocks_find_faces)(&self->faces, &self->rows, &self->set, grid, region, NULL);
    for (int32_t i = 0; i < self->faces.count; i++) {
        const qn_block_face *face = &self->faces.items[i];
        qn_face painted = qn_block_face_place(face, 0);
        painted.color = face->material->color;
        take(context, (int32_t)(face->material - self->materials), &painted);
    }
}

static void find_faces(const qn_voxels *voxels, face_taker *take, void *context) {
    enum { STEP = QN_MAX_CHUNK_SIZE };
    mesher *self = QN_NEW(mesher);
    for (int32_t kind = 1; kind < QN_VOXEL_KINDS; kind++) {
        const qn_color color = voxels->palette[kind].color;
        self->materials[kind].color = color;
        self->blocks[kind] = (qn_block){&self->materials[kind], .see_through = color.a < UINT8_MAX};
    }
    qn_block_set_fill(&self->set,
                      &(qn_mesher_desc){.blocks = self->blocks, .block_count = QN_VOXEL_KINDS});
    const qn_grid *grid = &voxels->grid;
    for (int32_t z = 0; z < grid->size.z; z += STEP) {
        for (int32_t y = 0; y < grid->size.y; y += STEP) {
            for (int32_t x = 0; x < grid->size.x; x += STEP) {
                const qn_region chunk = {{x, y, z}, {x + STEP - 1, y + STEP - 1, z + STEP - 1}};
                mesh_region(self, grid, qn_grid_clip(grid, chunk), take, context);
            }
        }
    }
    qn_rows_free(&self->rows);
    qn_free(self->faces.items);
    qn_block_set_free(&self->set);
    qn_free(self);
}

static void add_to_mesh(void *context, int32_t kind, const qn_face *face) {
    (void)kind;
    qn_mesh_add_face(context, face);
}

void qn_voxels_mesh(const qn_voxels *voxels, qn_mesh_data *data) {
    find_faces(voxels, add_to_mesh, data);
}

static bool is_plain(const qn_voxel_look *look) {
    return look->color.a == UINT8_MAX && look->metallic == 0 && look->smoothness == 0 &&
           look->glow == 0;
}

static qn_material material_of(const qn_voxel_look *look) {
    const bool is_glass = look->color.a > 0 && look->color.a < UINT8_MAX;
    return (qn_material){.metallic = look->metallic,
                         .smoothness = look->smoothness,
                         .emission = qn_color_mix((qn_color){0}, look->color, look->glow),
                         .surface = is_glass ? QN_SURFACE_BLENDED : QN_SURFACE_OPAQUE};
}

typedef struct {
    qn_model *model;
    const qn_voxels *voxels;
    /* All plain paint shares the mesh of kind 0, which has no voxels of its own. */
    qn_mesh_data meshes[QN_VOXEL_KINDS];
} modeller;

static void finish_part(modeller *self, int32_t kind) {
    qn_mesh_data *data = &self->meshes[kind];
    if (data->indices.count > 0) {
        qn_model_add_part(
            self->model,
            (qn_model_part){"voxels", qn_model_add_mesh(self->model, data),
                            material_of(&self->voxels->palette[kind]),
                            qn_mat4_translation(qn_cell_corner(self->voxels->origin))});
    }
    qn_mesh_data_free(data);
}

static void add_to_part(void *context, int32_t kind, const qn_face *face) {
    modeller *self = context;
    kind = is_plain(&self->voxels->palette[kind]) ? 0 : kind;
    qn_mesh_add_face(&self->meshes[kind], face);
    if (self->meshes[kind].vertices.count >= PART_VERTICES) {
        finish_part(self, kind);
    }
}

static void count_face(void *context, int32_t kind, const qn_face *face) {
    (void)kind;
    (void)face;
    ++*(int64_t *)context;
}

static bool check_faces(const qn_voxels *voxels, const char *path, qn_error *err) {
    const qn_cell size = voxels->grid.size;
    int64_t faces = 0;
    if (6 * (int64_t)size.x * size.y * size.z > MOST_FACES) {
        find_faces(voxels, count_face, &faces);
    }
    return faces <= MOST_FACES ||
           qn_fail(err, path, 0,
                   "its voxels show %.0f faces, and a model may have %d: the limit of %d MB",
                   (double)faces, MOST_FACES, QN_MAX_FILE_BYTES >> 20);
}

bool qn_model_read_voxels(qn_model *model, const char *path, qn_error *err) {
    qn_voxels voxels;
    if (!qn_voxels_load(&voxels, path, err)) {
        return false;
    }
    const bool ok = check_faces(&voxels, path, err);
    if (ok) {
        modeller self = {model, &voxels};
        find_faces(&voxels, add_to_part, &self);
        for (int32_t kind = 0; kind < QN_VOXEL_KINDS; kind++) {
            finish_part(&self, kind);
        }
    }
    model->left_out = voxels.left_out;
    qn_voxels_free(&voxels);
    return ok;
}
