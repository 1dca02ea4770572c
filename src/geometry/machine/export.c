/* Writes the files of a whole machine, into a folder or an archive. */
#include "geometry/export.h"
#include "geometry/machine/parts.h"

#include <quoin/file.h>

static const double USUAL_SHEET_WIDTH = 600;

/* The files that follow the STLs. The lists come last, so that they never name one that is absent.
 */
enum { ASSEMBLY_3MF, ASSEMBLY_GLB, SHEET_SVG, SHEET_DXF, LIST_CSV, LIST_JSON, OTHER_FILES };

typedef struct {
    const qn_machine_output *output;
    qn_parts parts;
    qn_outline sheet;
} job;

static qn_path name_of(const job *work, int32_t file) {
    static const char *const NAMES[OTHER_FILES] = {"assembly.3mf", "assembly.glb", "sheet.svg",
                                                   "sheet.dxf",    "parts.csv",    "gearbox.json"};
    return file < work->parts.shapes.count
               ? qn_path_format("%s.stl", work->parts.shapes.items[file].name.text)
               : qn_path_format("%s", NAMES[file - work->parts.shapes.count]);
}

static void encode_assembly(const qn_parts *parts, const char *name, qn_buffer *out) {
    qn_export_part *placed = QN_NEW_ARRAY(qn_export_part, parts->parts.count);
    for (int32_t i = 0; i < parts->parts.count; i++) {
        const qn_machine_part *part = &parts->parts.items[i];
        const qn_part_shape *shape = &parts->shapes.items[part->shape];
        placed[i] =
            (qn_export_part){part->name.text, &shape->mesh, part->matrix, qn_rgb(shape->color)};
    }
    qn_encode_parts(placed, parts->parts.count, name, out, NULL);
    qn_free(placed);
}

/* Replaces `out` with the bytes of one file. */
static void encode(const job *work, int32_t file, qn_buffer *out) {
    const qn_parts *parts = &work->parts;
    const qn_path name = name_of(work, file);
    const int32_t other = file - parts->shapes.count;
    out->size = 0;
    if (other < 0) {
        qn_encode_parts(&(qn_export_part){.data = &parts->shapes.items[file].mesh}, 1, name.text,
                        out, NULL);
    } else if (other == ASSEMBLY_3MF || other == ASSEMBLY_GLB) {
        encode_assembly(parts, name.text, out);
    } else if (other == SHEET_SVG || other == SHEET_DXF) {
        qn_encode_outline(&work->sheet, name.text, out);
    } else if (other == LIST_CSV) {
        qn_parts_list_csv(parts, out);
    } else {
        qn_parts_list_json(parts, work->output->design, out);
    }
}

static bool save_archive(const job *work, qn_error *err) {
    qn_buffer bytes = {0};
    qn_buffer archive = {0};
    qn_zip zip = {&archive};
    for (int32_t file = 0; file < work->parts.shapes.count + OTHER_FILES; file++) {
        encode(work, file, &bytes);
        qn_zip_add(&zip, name_of(work, file).text, bytes.bytes, bytes.size);
    }
    qn_zip_finish(&zip);
    const bool saved = qn_file_write(work->output->path, archive.bytes, archive.size, err);
    qn_buffer_free(&bytes);
    qn_buffer_free(&archive);
    return saved;
}

/* Every file is claimed before the first is written. */
static bool save_folder(const job *work, qn_error *err) {
    const char *folder = work->output->path;
    const int32_t count = work->parts.shapes.count + OTHER_FILES;
    bool saved = qn_folder_create(folder, err);
    for (int32_t file = 0; saved && file < count; file++) {
        saved = qn_file_claim(qn_path_join(folder, name_of(work, file).text).text,
                              "the machine's export", ".stl .3mf .glb .svg .dxf .csv .json", err);
    }
    qn_buffer bytes = {0};
    for (int32_t file = 0; saved && file < count; file++) {
        encode(work, file, &bytes);
        saved = qn_file_write(qn_path_join(folder, name_of(work, file).text).text, bytes.bytes,
                              bytes.size, err);
    }
    qn_buffer_free(&bytes);
    return saved;
}

bool qn_machine_export(const qn_cog *cogs, int32_t count, const qn_machine_output *output,
                       qn_error *err) {
    qn_gear_train *machine = qn_machine_create_assembled(cogs, count);
    const double width = output->sheet_width > 0 ? output->sheet_width : USUAL_SHEET_WIDTH;
    job work = {output};
    const bool saved =
        qn_parts_make(machine, radians(output->angle), &work.parts, err) &&
        qn_parts_sheet(&work.parts, width, output->kerf, &work.sheet, err) &&
        (qn_path_has_extension(output->path, ".zip") ? save_archive : save_folder)(&work, err);
    qn_outline_free(&work.sheet);
    qn_parts_free(&work.parts);
    qn_machine_destroy(machine);
    return saved;
}
