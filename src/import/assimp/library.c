/* Loads assimp and runs it. It reads through Quoin's own file calls, so that limits, line ends,
 * byte-order marks and backslashes work as they do everywhere else. */
#include "core/os.h"
#include "import/assimp/job.h"
#include "import/model/gltf.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    struct aiFileIO io; /* First, so that the callbacks find the rest. */
    qn_assimp_job *job;
    const char *name; /* What assimp is told that the model is called. */
    const qn_buffer *model;
    qn_error first_miss; /* Why the first file that it asked for in vain could not be read. */
} file_system;

typedef struct {
    struct aiFile file; /* First, likewise. */
    qn_buffer content;
    bool owns_content;
    size_t position;
} open_file;

static bool find_calls(qn_assimp_job *job) {
    qn_error cause;
    void *library = qn_os_open_library(QN_ASSIMP_LIBRARY, &cause);
    bool ok = library != NULL;
#define FIND(name)                                                                                 \
    job->calls.name = ok ? (__typeof__(name) *)qn_os_find_function(library, #name, &cause) : NULL; \
    ok = job->calls.name != NULL;
    QN_ASSIMP_CALLS(FIND)
#undef FIND
    return ok || QN_ASSIMP_FAIL(job, "OBJ and glTF need the assimp library: %s", cause.message);
}

/* A glTF reference is a URI, in which "%20" is a space; but some exporters write plain names. */
qn_path qn_assimp_resolve(const qn_assimp_job *job, const char *reference) {
    enum { HEXADECIMAL = 16 };
    const qn_path plain = qn_path_resolve(job->path, reference);
    if (!job->is_gltf || qn_file_stat(plain.text).exists) {
        return plain;
    }
    qn_path decoded = qn_path_format("%s", reference);
    for (char *at = decoded.text; *at; at++) {
        if (at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *at = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, HEXADECIMAL);
            memmove(at + 1, at + 3, strlen(at + 3) + 1);
        }
    }
    return qn_path_resolve(job->path, decoded.text);
}

static size_t read_items(struct aiFile *file, char *out, size_t size, size_t count) {
    open_file *self = (open_file *)file;
    const size_t available = size > 0 ? (self->content.size - self->position) / size : 0;
    count = count < available ? count : available;
    if (count > 0) {
        memcpy(out, self->content.bytes + self->position, size * count);
        self->position += size * count;
    }
    return count;
}

static size_t tell(struct aiFile *file) {
    return ((open_file *)file)->position;
}

static size_t measure(struct aiFile *file) {
    return ((open_file *)file)->content.size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    open_file *self = (open_file *)file;
    const size_t starts[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = self->position, [aiOrigin_END] = self->content.size};
    if (starts[origin] + offset > self->content.size) {
        return aiReturn_FAILURE;
    }
    self->position = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

/* A buffer of a glTF file, or the materials of an OBJ file. */
static bool read_companion(file_system *system, const char *name, qn_buffer *content) {
    qn_assimp_job *job = system->job;
    const qn_path path = qn_assimp_resolve(job, name);
    qn_error *err = system->first_miss.message[0] ? NULL : &system->first_miss;
    return job->is_gltf ? qn_file_read(path.text, content, err)
                        : qn_assimp_read_mtl(job, path.text, content, err);
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    file_system *system = (file_system *)io;
    const bool is_model = strcmp(name, system->name) == 0;
    qn_buffer companion = {0};
    if (!is_model && !read_companion(system, name, &companion)) {
        return NULL;
    }
    open_file *self = QN_NEW(open_file);
    self->file = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    self->content = is_model ? *system->model : companion;
    self->owns_content = !is_model;
    return &self->file;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    open_file *self = (open_file *)file;
    if (self->owns_content) {
        qn_buffer_free(&self->content);
    }
    qn_free(self);
}

static bool run_assimp(qn_assimp_job *job, const qn_buffer *model) {
    /* Under a plain name with no folder, assimp hands back each reference as it was written. */
    const char *gltf_name = qn_path_has_extension(job->path, ".glb") ? "model.glb" : "model.gltf";
    file_system system = {
        {open_for_assimp, close_for_assimp}, job, job->is_gltf ? gltf_name : "model.obj", model};
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_JoinIdenticalVertices | aiProcess_SortByPType |
                           (job->smooths ? aiProcess_GenSmoothNormals : aiProcess_GenNormals);
    struct aiPropertyStore *options = job->calls.aiCreatePropertyStore();
    job->calls.aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE,
                                        QN_SMOOTHED_DEGREES);
    job->scene = job->calls.aiImportFileExWithProperties(system.name, steps, &system.io, options);
    job->calls.aiReleasePropertyStore(options);

    const char *missed = system.first_miss.message;
    if (!job->scene) {
        return job->is_gltf && missed[0]
                   ? QN_ASSIMP_FAIL(job, "%s", missed)
                   : QN_ASSIMP_FAIL(job, "damaged: %s", job->calls.aiGetErrorString());
    }
    if (!job->is_gltf && missed[0]) {
        qn_omit(&job->model->left_out, "%s", missed);
    }
    return true;
}

bool qn_assimp_import(qn_assimp_job *job) {
    qn_buffer model = {0};
    const bool read = job->is_gltf
                          ? qn_gltf_read(job->path, &model, &job->model->left_out, job->err)
                          : qn_assimp_read_obj(job, &model);
    const bool ok = read && find_calls(job) && run_assimp(job, &model);
    qn_buffer_free(&model);
    return ok;
}
