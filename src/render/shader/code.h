/* A compiled shader: what the translator writes, and the renderers read. */
#ifndef QUOIN_RENDER_SHADER_CODE_H
#define QUOIN_RENDER_SHADER_CODE_H

#include "render/cpu/wide_set.h"

enum { QN_MAX_UNIFORM_WORDS = 1024, QN_MAX_SHADER_TEXTURES = 8 };

/* The sampler through which glsl/effect.glsl reads depth. */
#define QN_DEPTH_TEXTURE "qn_depth"
/* What the names that a material declares start with, in its text for OpenGL. */
#define QN_OWN_PREFIX "qn_own"

typedef enum { QN_SHADER_EFFECT, QN_SHADER_SPRITE, QN_SHADER_MATERIAL } qn_shader_kind;

typedef enum {
    QN_UNIFORM_FLOAT,
    QN_UNIFORM_INT,
    QN_UNIFORM_UNSIGNED,
    QN_UNIFORM_BOOL,
} qn_uniform_type;

/* Its numbers take a word each, with no gaps, and matrices go by columns. */
typedef struct {
    const char *name;
    qn_uniform_type type;
    int32_t rows, columns, count;
    int32_t first_word;
} qn_shader_uniform;

typedef struct {
    const char *name;
    bool used;
    bool mipmapped; /* Else only its first level is read. */
} qn_shader_texture;

/* Where a material's records hold these, by their locations in glsl/material.glsl. */
enum { QN_ROW_EMISSION = 16, QN_ROW_FINISH = 20 };

struct qn_sampler;

/* A stage for one instruction set. */
typedef struct {
    /* Works out all that is the same for every pixel of a draw. */
    void (*prepare)(const uint32_t *uniforms, const struct qn_sampler *samplers, uint32_t *hoisted);
    /* Each record is `rows` wide floats, four for each `location` in the GLSL, and the outputs
     * replace the inputs. Returns zero; or gives up at a loop that does not end, and returns its
     * line, or -1 if that is in an included file. */
    int32_t (*run)(const uint32_t *hoisted, const struct qn_sampler *samplers, void *records,
                   int32_t rows, int32_t count);
} qn_shader_kernel;

typedef struct {
    const qn_shader_kernel *kernels[QN_WIDE_SET_COUNT]; /* One compiled on demand has only one. */
    bool exists;
    bool derives;      /* It compares neighbouring pixels. */
    bool wants_blocks; /* It does that, or its pixels go separate ways. */
    int32_t hoisted_words;
    uint32_t rows_written; /* A bit for each that it may change. */
} qn_shader_stage;

typedef struct qn_shader_code {
    qn_shader_kind kind;
    const char *source; /* The text of its qn_shader_source, which tells it from all others. */
    const char *glsl;   /* For OpenGL. */
    const qn_shader_uniform *uniforms;
    int32_t uniform_count, word_count;
    const qn_shader_texture *textures;
    int32_t texture_count;
    bool discards;
    qn_shader_stage pixels, vertices;
    struct qn_shader_code *next; /* Among those that the program has. */
} qn_shader_code;

/* Each shader that is linked into a program calls this before `main`. */
void qn_shader_register(qn_shader_code *code);
/* The first of those, or NULL. */
const qn_shader_code *qn_shader_first_registered(void);

#endif
