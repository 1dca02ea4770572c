/* OBJ and MTL text, made fit for assimp. It skips indented lines, takes spaces at a line's end as
 * part of a name, can lose a last line that has no end, and passes over much in silence. */
#include "core/lines.h"
#include "import/assimp/job.h"

#include <string.h>

static bool has_keyword(const char *line, const char *keyword) {
    const size_t length = strlen(keyword);
    return strncmp(line, keyword, length) == 0 && (line[length] == ' ' || line[length] == '\t');
}

static void append_line(qn_buffer *out, const char *line) {
    qn_buffer_append(out, line, strlen(line));
    qn_buffer_append(out, "\n", 1);
}

static bool starts_smoothing_group(const char *line) {
    if (!has_keyword(line, "s")) {
        return false;
    }
    const char *group = line + strspn(line, "s \t");
    return group[0] != '0' && strcmp(group, "off") != 0;
}

bool qn_assimp_read_obj(qn_assimp_job *job, qn_buffer *out) {
    qn_buffer text;
    if (!qn_file_read_text(job->path, &text, job->err)) {
        return false;
    }
    bool has_faces = false;
    bool has_normals = false;
    bool has_groups = false;
    for (qn_lines lines = {.next = text.bytes}; qn_lines_next(&lines);) {
        const char *line = qn_lines_rest(&lines);
        has_faces |= has_keyword(line, "f");
        has_normals |= has_keyword(line, "vn");
        has_groups |= starts_smoothing_group(line);
        if (has_keyword(line, "cstype")) {
            qn_omit(&job->model->left_out, "free-form curves and surfaces");
        }
        append_line(out, line);
    }
    qn_buffer_free(&text);
    job->smooths = has_groups && !has_normals;
    if (job->smooths) {
        qn_omit(&job->model->left_out, "smoothing groups (edges under %d degrees are smoothed)",
                QN_SMOOTHED_DEGREES);
    }
    return has_faces || QN_ASSIMP_FAIL(job, "it has no faces: no line starts with \"f\"");
}

bool qn_assimp_read_mtl(qn_assimp_job *job, const char *path, qn_buffer *out, qn_error *err) {
    static const char NEW_MATERIAL[] = "newmtl";
    qn_buffer text;
    if (!qn_file_read_text(path, &text, err)) {
        return false;
    }
    job->materials_path = qn_path_format("%s", path);
    bool in_material = false;
    for (qn_lines lines = {.next = text.bytes}; qn_lines_next(&lines);) {
        const char *line = qn_lines_rest(&lines);
        if (has_keyword(line, NEW_MATERIAL) || has_keyword(line, "Newmtl")) { /* As assimp does. */
            const char *name = line + strlen(NEW_MATERIAL);
            qn_name_index_set(&job->material_names, name + strspn(name, " \t"), 0);
            in_material = true;
        }
        if (in_material) {
            append_line(out, line);
        } else { /* assimp dies on a picture that belongs to no material. */
            qn_omit(&job->model->left_out, "what comes before the first \"newmtl\" in %s",
                    qn_path_name(path));
        }
    }
    qn_buffer_free(&text);
    return true;
}
