/* Loads assimp and runs it. It reads through Quoin's own file calls, so that limits, line ends,
 * byte-order marks and backslashes work as they do everywhere else. */
#include "core/lines.h"
#include "core/os.h"
#include "import/assimp/job.h"

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* In an OBJ file with smoothing groups and no normals, sharper edges than this stay sharp. */
enum { SMOOTHED_DEGREES = 60 };
enum { GLB_JSON_AT = 20 };

typedef struct {
    struct aiFileIO io; /* First, so that the callbacks find the rest. */
    qn_assimp_job *job;
    const char *name;    /* What assimp is told that the model is called. */
    qn_error first_miss; /* Why the first file that it asked for in vain could not be read. */
} file_system;

typedef struct {
    struct aiFile file; /* First, likewise. */
    qn_buffer content;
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

/* assimp skips the indented lines of an OBJ file, takes spaces at a line's end as part of a name,
 * and can lose a last line that has no end. */
static void tidy_lines(qn_buffer *text) {
    qn_buffer tidy = {0};
    for (qn_lines lines = {.next = text->bytes}; qn_lines_next(&lines);) {
        const char *line = qn_lines_rest(&lines);
        qn_buffer_append(&tidy, line, strlen(line));
        qn_buffer_append(&tidy, "\n", 1);
    }
    qn_buffer_free(text);
    *text = tidy;
}

/* glTF allows the index 3 to be written "3.0", which assimp passes over. The JSON keeps its length,
 * and ends with its outermost object. */
static void drop_zero_fractions(char *json) {
    bool in_string = false;
    int32_t depth = 0;
    for (char *at = json; *at && (depth > 0 || at == json || at[-1] != '}'); at++) {
        if (in_string) {
            in_string = *at != '"';
            at += at[0] == '\\' && at[1];
            continue;
        }
        in_string = *at == '"';
        depth += (*at == '{') - (*at == '}');
        const size_t length = *at == '.' ? 1 + strspn(at + 1, "0") : 0;
        if (length > 1 && !isalnum((unsigned char)at[length])) {
            memset(at, ' ', length);
        }
    }
}

static struct aiFile *open_for_assimp(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    file_system *system = (file_system *)io;
    qn_assimp_job *job = system->job;
    const bool is_model = strcmp(name, system->name) == 0;
    const qn_path path = is_model ? qn_path_format("%s", job->path) : qn_assimp_resolve(job, name);
    const bool is_text = !job->is_gltf || qn_path_has_extension(name, ".gltf");
    qn_buffer content;
    qn_error *err = system->first_miss.message[0] ? NULL : &system->first_miss;
    const bool found = is_text ? qn_file_read_text(path.text, &content, err)
                               : qn_file_read(path.text, &content, err);
    if (!found) {
        return NULL;
    }
    if (!job->is_gltf) {
        tidy_lines(&content);
        job->materials_path = path;
    } else if (is_model && content.size > GLB_JSON_AT) {
        drop_zero_fractions(content.bytes + (is_text ? 0 : GLB_JSON_AT));
    }
    if (!job->is_gltf && !is_model && content.size > 0) {
        qn_buffer_append(&job->materials_text, content.bytes, content.size);
    }
    open_file *self = QN_NEW(open_file);
    self->file = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = measure, .SeekProc = seek};
    self->content = content;
    return &self->file;
}

static void close_for_assimp(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    qn_buffer_free(&((open_file *)file)->content);
    qn_free(file);
}

/* Looks for what assimp passes over in silence. */
static bool check_obj(qn_assimp_job *job, bool *smooths) {
    qn_buffer text;
    if (!qn_file_read_text(job->path, &text, job->err)) {
        return false;
    }
    bool has_faces = false;
    bool has_normals = false;
    bool has_groups = false;
    for (qn_lines lines = {.next = text.bytes}; qn_lines_next(&lines);) {
        const char *word = qn_lines_word(&lines);
        has_faces |= strcmp(word, "f") == 0;
        has_normals |= strcmp(word, "vn") == 0;
        has_groups |= strcmp(word, "s") == 0 && lines.rest[0] != '0' && !strstr(lines.rest, "off");
        if (strcmp(word, "cstype") == 0) {
            qn_omit(&job->model->left_out, "free-form curves and surfaces");
        }
    }
    qn_buffer_free(&text);
    *smooths = has_groups && !has_normals;
    if (*smooths) {
        qn_omit(&job->model->left_out, "smoothing groups (edges under %d degrees are smoothed)",
                SMOOTHED_DEGREES);
    }
    return has_faces || QN_ASSIMP_FAIL(job, "it has no faces: no line starts with \"f\"");
}

bool qn_assimp_import(qn_assimp_job *job) {
    bool smooths = false;
    const bool checked = job->is_gltf ? qn_gltf_check(job->path, &job->model->left_out, job->err)
                                      : check_obj(job, &smooths);
    if (!checked || !find_calls(job)) {
        return false;
    }
    /* Under a plain name with no folder, assimp hands back each reference as it was written. */
    const char *gltf_name = qn_path_has_extension(job->path, ".glb") ? "model.glb" : "model.gltf";
    file_system system = {
        {open_for_assimp, close_for_assimp}, job, job->is_gltf ? gltf_name : "model.obj"};
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_JoinIdenticalVertices | aiProcess_SortByPType |
                           (smooths ? aiProcess_GenSmoothNormals : aiProcess_GenNormals);
    struct aiPropertyStore *options = job->calls.aiCreatePropertyStore();
    job->calls.aiSetImportPropertyFloat(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE,
                                        SMOOTHED_DEGREES);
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
