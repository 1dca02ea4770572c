/* What the readers of OBJ and glTF share: limits, pictures, and the making of textures. */
#ifndef QUOIN_IMPORT_MODEL_JOB_H
#define QUOIN_IMPORT_MODEL_JOB_H

#include "geometry/srgb.h"
#include "import/model/model.h"
#include "import/name_index.h"
#include "render/map_layout.h"

/* The first failure is kept, and later calls do little, so a reader checks seldom. */
typedef struct {
    qn_model *model;
    const char *path;
    qn_error *err;
    bool failed;
    double shape_bytes, picture_bytes;
    QN_ARRAY(qn_image *) images;
    qn_name_index image_places, texture_places;
} qn_model_job;

/* Frees what only the reading needed, and returns whether it succeeded. */
bool qn_model_job_end(qn_model_job *job);
/* Reports a fault of the model's own file, at `line` if that is not zero. Returns false. */
bool qn_model_job_fail(qn_model_job *job, int32_t line, const char *format, ...) QN_PRINTF(3, 4);
/* Counts memory for vertices, triangles or keys before it is taken. Fails past the limit. */
bool qn_model_job_spend(qn_model_job *job, double bytes);

/* A decoded picture, which lasts as long as the job; or NULL if it is left out or has failed.
 * `name` is written in the file `holder`. The second call is for one inside the model's file. */
const qn_image *qn_model_job_picture(qn_model_job *job, const char *holder, const char *name);
const qn_image *qn_model_job_decode(qn_model_job *job, const char *name, const void *bytes,
                                    size_t size);

enum { QN_RECIPE_NUMBERS = 8 };

/* A texture made from one or two pictures, pixel by pixel. A picture that is NULL is white. */
typedef struct {
    const qn_image *first, *second;
    /* NULL takes the first picture as it is. */
    qn_color (*mix)(qn_color first, qn_color second, const float numbers[QN_RECIPE_NUMBERS]);
    float numbers[QN_RECIPE_NUMBERS];
    /* If set, the texture is sRGB and is to look as if it were filtered in linear light. */
    const qn_map_layout *smoothed_as;
} qn_texture_recipe;

/* Equal recipes share a texture. NULL if both pictures are. */
const qn_texture *qn_model_job_texture(qn_model_job *job, const qn_texture_recipe *recipe);

/* Four layouts that change nothing, with smooth sampling. */
qn_map_layouts qn_plain_layouts(void);
bool qn_layouts_are_alike(const qn_map_layout *a, const qn_map_layout *b);
/* Says in the material how its maps lie, by its own fields if they can. */
void qn_model_set_layouts(qn_model *model, qn_material *material, const qn_map_layouts *layouts);

#endif
