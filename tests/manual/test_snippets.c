/* The C in the manual compiles against today's headers. The tutorial's is checked by test_pages. */
#include "support/support.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#define OPENING_FENCE "```c"
#define CLOSING_FENCE "```"
#define STATIC "static "

/* Each snippet becomes a function's body. gcc allows functions in there, unless they are static. */
static int32_t wrap_snippets(const char *path, char *page, qn_buffer *out) {
    int32_t count = 0;
    bool inside = false;
    for (int32_t number = 1; *page; number++) {
        char *line = page;
        page += strcspn(page, "\n");
        if (*page) {
            *page++ = '\0';
        }
        if (strcmp(line, OPENING_FENCE) == 0) {
            qn_buffer_print(out, "void snippet_%d(void) {\n#line %d \"%s\"\n", ++count, number + 1,
                            qn_path_name(path));
            inside = true;
        } else if (inside && strcmp(line, CLOSING_FENCE) == 0) {
            qn_buffer_print(out, "}\n");
            inside = false;
        } else if (inside) {
            const bool is_static = strncmp(line, STATIC, strlen(STATIC)) == 0;
            qn_buffer_print(out, "%s\n", is_static ? line + strlen(STATIC) : line);
        }
    }
    return count;
}

/* "docs/first-person.md" gives "PAGE_first_person". */
static qn_path macro_of(const char *path) {
    qn_path macro = qn_path_format("PAGE_%s", qn_path_name(path));
    *strchr(macro.text, '.') = '\0';
    for (char *dash = strchr(macro.text, '-'); dash; dash = strchr(dash, '-')) {
        *dash = '_';
    }
    return macro;
}

/* Returns how many snippets the page has. */
static int32_t compile_page(const char *path, qn_buffer *complaints) {
    qn_buffer page;
    qn_error err;
    assert_ok(qn_file_read_text(path, &page, &err), err);
    qn_buffer source = {0};
    const int32_t count = wrap_snippets(path, page.bytes, &source);
    if (count > 0) {
        scratch_file("snippets.c", source.bytes);
        const command_result result =
            run_command("gcc -std=gnu11 -fsyntax-only -D%s -I'%s' -I'%s' -include '%s' snippets.c",
                        macro_of(path).text, source_path("include").text, source_path("tools").text,
                        source_path("tests/manual/snippet_context.h").text);
        qn_buffer_print(complaints, "%s", result.err);
    }
    qn_buffer_free(&source);
    qn_buffer_free(&page);
    return count;
}

TEST(every_snippet_compiles_without_a_warning) {
    glob_t pages;
    assert_int_equal(glob(source_path("docs/*.md").text, 0, NULL, &pages), 0);
    qn_buffer complaints = {0};
    int32_t count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        if (strcmp(qn_path_name(pages.gl_pathv[i]), "tutorial.md") != 0) {
            count += compile_page(pages.gl_pathv[i], &complaints);
        }
    }
    globfree(&pages);
    assert_true(count > 0);
    if (complaints.size > 0) {
        fputs(complaints.bytes, stderr);
        fail();
    }
    qn_buffer_free(&complaints);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_snippet_compiles_without_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
