/* quoin new: writes a CMake project that holds a renamed copy of a template or a bundled game. */
#include "commands.h"
#include "games.h"
#include "new_text.h"

#include <quoin/assets.h>

#include <stdio.h>
#include <string.h>

#define NAME "quoin new"

enum { REPLAY_SEED = 1, REPLAY_TICKS = 600, MAX_CHOICES = 16 };
enum { SOURCES_DEPTH = 3 }; /* Of share/quoin/sources, under the place of installation. */

/* Where each of these differs between the original and the copy. */
enum { IN_TABLES, IN_LEVELS, IN_TITLE, RENAMING_COUNT };

typedef struct {
    const char *folder;
    const qn_game *origin;
    qn_path sources; /* Holds games/ and packaging/project/: the checkout, or an installed copy. */
    project_name name;
    qn_path old_text[RENAMING_COUNT], new_text[RENAMING_COUNT];
    qn_buffer source_list; /* The C files copied so far, for CMakeLists.txt. */
} project;

static bool check_folder_is_free(const char *folder, qn_error *err) {
    if (!qn_file_stat(folder).exists) {
        return true;
    }
    qn_folder_listing listing;
    if (!qn_folder_list(folder, &listing, err)) {
        return false;
    }
    const bool empty =
        listing.count == 0 || (listing.count == 1 && strcmp(listing.names[0], ".git") == 0);
    qn_folder_listing_free(&listing);
    return empty || qn_fail(err, folder, 0, "already has files in it; name a new or empty folder");
}

static bool write_file(const char *path, const qn_buffer *text, qn_error *err) {
    return qn_folder_create(qn_path_folder(path).text, err) &&
           qn_file_write(path, text->bytes, text->size, err);
}

static bool copy_file(const project *self, const char *from, const char *to, qn_error *err) {
    qn_buffer text;
    if (!qn_file_read(from, &text, err)) {
        return false;
    }
    if (qn_path_has_extension(from, ".c .json")) {
        for (int32_t i = 0; i < RENAMING_COUNT; i++) {
            replace_text(&text, self->old_text[i].text, self->new_text[i].text);
        }
    }
    const bool ok = write_file(to, &text, err);
    qn_buffer_free(&text);
    return ok;
}

static bool copy_tree(const project *self, const char *from, const char *to, qn_error *err) {
    if (!qn_file_stat(from).is_folder) {
        return copy_file(self, from, to, err);
    }
    qn_folder_listing listing;
    bool ok = qn_folder_list(from, &listing, err);
    for (int32_t i = 0; ok && i < listing.count; i++) {
        const char *name = listing.names[i];
        ok = copy_tree(self, qn_path_join(from, name).text, qn_path_join(to, name).text, err);
    }
    qn_folder_listing_free(&listing);
    return ok;
}

/* `part` is a folder of the game with its slash, or "". The programs that made its art stay behind.
 */
static bool copy_code(project *self, const char *part, qn_error *err) {
    const qn_path game =
        qn_path_format("%s/games/%s", self->sources.text, self->origin->tables.game);
    qn_folder_listing listing;
    bool ok = qn_folder_list(qn_path_join(game.text, part).text, &listing, err);
    for (int32_t i = 0; ok && i < listing.count; i++) {
        const qn_path name = qn_path_format("%s%s", part, listing.names[i]);
        const qn_path from = qn_path_join(game.text, name.text);
        if (qn_path_has_extension(name.text, ".c")) {
            qn_buffer_print(&self->source_list, "\n    %s", name.text);
        }
        if (qn_path_has_extension(name.text, ".c .h")) {
            ok = copy_file(self, from.text, qn_path_join(self->folder, name.text).text, err);
        } else if (qn_file_stat(from.text).is_folder && strcmp(name.text, "art") != 0) {
            ok = copy_code(self, qn_path_format("%s/", name.text).text, err);
        }
    }
    qn_folder_listing_free(&listing);
    return ok;
}

static bool copy_game(project *self, qn_error *err) {
    const qn_path assets = qn_assets_locate(self->origin->tables.game, NULL);
    return copy_code(self, "", err) &&
           copy_tree(self, assets.text, qn_path_join(self->folder, "assets").text, err);
}

static bool fill_template(const project *self, const char *name, qn_error *err) {
    const qn_path template = qn_path_format("%s/packaging/project/%s.in", self->sources.text, name);
    qn_buffer text;
    if (!qn_file_read_text(template.text, &text, err)) {
        return false;
    }
    replace_text(&text, "@NAME@", self->name.text);
    replace_text(&text, "@ORIGIN@", self->origin->tables.game);
    replace_text(&text, "@SOURCES@", self->source_list.bytes);
    const bool ok = write_file(qn_path_join(self->folder, name).text, &text, err);
    qn_buffer_free(&text);
    return ok;
}

/* Tells the project where find_package can find this very Quoin, installed or only built. */
static bool note_quoin_path(const project *self, qn_error *err) {
    const bool installed = strcmp(self->sources.text, QUOIN_SOURCE_FOLDER) != 0;
    qn_path path = qn_path_format("%s", QUOIN_BUILD_FOLDER);
    if (installed) {
        path = self->sources;
        for (int32_t i = 0; i < SOURCES_DEPTH; i++) {
            path = qn_path_folder(path.text);
        }
    }
    return qn_file_write(qn_path_join(self->folder, ".quoin-path").text, path.text,
                         strlen(path.text), err);
}

/* The test's replay: the game, under its new name, playing itself. */
static bool record_replay(const project *self, qn_error *err) {
    qn_game game = *self->origin;
    game.tables.game = self->name.text;
    const qn_path assets = qn_path_join(self->folder, "assets");
    const qn_session_desc desc = {
        .sim = {assets.text, REPLAY_SEED, .fixed_seed = true, .skip_title = true},
        .record = true,
        .no_rewind = true};
    qn_session *session = qn_session_create(&game, &desc, err);
    if (!session) {
        return false;
    }
    bool ok = qn_folder_create(qn_path_join(self->folder, "tests").text, err);
    for (int32_t i = 0; ok && i < REPLAY_TICKS; i++) {
        ok = qn_session_tick(session, qn_session_demo_input(session), err);
    }
    const qn_path replay = qn_path_join(self->folder, "tests/demo.replay");
    ok = ok && qn_session_save_replay(session, replay.text, err);
    qn_session_destroy(session);
    return ok;
}

static void choose_names(project *self) {
    const qn_path absolute = qn_path_absolute(self->folder);
    const char *origin = self->origin->tables.game;
    self->name = name_project(absolute.text);
    self->old_text[IN_TABLES] = qn_path_format(".game = \"%s\"", origin);
    self->new_text[IN_TABLES] = qn_path_format(".game = \"%s\"", self->name.text);
    self->old_text[IN_LEVELS] = qn_path_format("\"game\": \"%s\"", origin);
    self->new_text[IN_LEVELS] = qn_path_format("\"game\": \"%s\"", self->name.text);
    /* A bundled game keeps its title, which its logo also shows. */
    const qn_game *retitled = &starter_game;
    for (const qn_game *const *template = all_templates; *template; template ++) {
        retitled = *template == self->origin ? *template : retitled;
    }
    self->old_text[IN_TITLE] = qn_path_format(".title = \"%s\"", retitled->title);
    self->new_text[IN_TITLE] = qn_path_format(".title = \"%s\"", title_project(absolute.text).text);
}

static bool write_project(project *self, qn_error *err) {
    static const char *const TEMPLATES[] = {"CMakeLists.txt", "main.c", "README.md", ".gitignore"};
    if (!check_folder_is_free(self->folder, err) || !qn_folder_create(self->folder, err)) {
        return false;
    }
    choose_names(self);
    bool ok = copy_game(self, err);
    for (int32_t i = 0; ok && i < QN_COUNT(TEMPLATES); i++) {
        ok = fill_template(self, TEMPLATES[i], err);
    }
    return ok && note_quoin_path(self, err) && record_replay(self, err);
}

static void print_next_steps(const project *self) {
    printf("Wrote the game '%s'. To play it:\n\n    cd ", self->name.text);
    print_shell_path(self->folder);
    printf("\n    cmake -S . -B build && cmake --build build\n    build/%s\n", self->name.text);
    printf("\nOr, on Linux, `quoin run .` builds it and takes in each change to its code as you "
           "play.\n");
}

/* Adds their names after the first `count`, and returns how many there then are. */
static int32_t list_names(const qn_game *const *games, const char **names, int32_t count) {
    for (; *games && count < MAX_CHOICES - 1; games++) {
        names[count++] = (*games)->tables.game;
    }
    return count;
}

int new_command(int argc, char **argv) {
    const char *games[MAX_CHOICES] = {0};
    list_names(all_templates, games, list_names(all_games, games, 0));
    project self = {.sources = qn_assets_locate("sources", QUOIN_SOURCE_FOLDER)};
    int32_t from = -1;
    const qn_option options[] = {
        {"DIR", .help = "A new or empty folder, whose name becomes the game's", .required = true,
         .text = &self.folder},
        {"--from", .value = "GAME", .help = "Start from a template or a bundled game",
         .choice = &from, .choices = games},
    };
    const qn_command_line line = {
        NAME, "Writes a small playable game, with its assets, a CMake project and a replay test.",
        QN_TABLE(options)};
    int status;
    if (!qn_options_parse(&line, argc, argv, &status)) {
        return status;
    }
    self.origin = from >= 0 ? find_game(games[from]) : &starter_game;
    qn_error err;
    const bool ok = write_project(&self, &err);
    qn_buffer_free(&self.source_list);
    if (!ok) {
        return qn_failure(NAME, &err);
    }
    print_next_steps(&self);
    return QN_EXIT_DONE;
}
