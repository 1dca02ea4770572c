/* PO files, plural rules, and formats that a translator has got wrong. */
#include "support/support.h"

#include "core/language/catalog.h"
#include "core/language/formats.h"
#include "core/language/speech.h"

#include <quoin/assets.h>
#include <quoin/language.h>

#include <stdio.h>
#include <string.h>

static const char RUSSIAN[] =
    "\xef\xbb\xbf# A comment\r\nmsgid \"\"\r\nmsgstr \"\"\r\n"
    "\"X-Language-Name: Русский\\n\"\n"
    "\"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n\"\n"
    "\"%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\\n\"\n\n"
    "msgid \"Open\"\nmsgstr \"Открыто\"\n\n"
    "msgctxt \"door\"\nmsgid \"Open\"\nmsgstr \"Откр\" \"ыть\\n\"\n\n"
    "#, fuzzy\nmsgid \"Guess\"\nmsgstr \"Догадка\"\n\n"
    "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"Старое\"\n\n"
    "msgid \"Half price\"\nmsgstr \"50%s\"\n\n"
    "msgid \"Later\"\nmsgstr \"\"\n\n"
    "msgid \"%s has %d\"\nmsgstr \"%2$d у %1$s\"\n\n"
    "msgid \"a coin\"\nmsgid_plural \"%d coins\"\n"
    "msgstr[0] \"%d монета\"\nmsgstr[1] \"%d монеты\"\nmsgstr[2] \"%d монет\"\n";

static qn_assets *open_store(void) {
    assert_true(qn_folder_create(scratch_path("languages").text, NULL));
    scratch_file("languages/ru.po", RUSSIAN);
    scratch_file("languages/pt_BR.po", "msgid \"Open\"\nmsgstr \"Aberto\"");
    scratch_file("languages/game.pot", "");
    return qn_assets_create(scratch_path("").text);
}

TEST(a_file_gives_contexts_plurals_and_reordered_arguments) {
    qn_assets *assets = open_store();
    assert_true(qn_assets_use_language(assets, "ru-RU"));
    assert_string_equal(qn_tr("Open"), "Открыто");
    assert_string_equal(qn_tr_in("door", "Open"), "Открыть\n");
    assert_string_equal(qn_tr("Guess"), "Guess");
    assert_string_equal(qn_tr("Later"), "Later");
    assert_string_equal(qn_tr("a coin"), "a coin");
    assert_string_equal(qn_tr(""), "");
    assert_string_equal(qn_tr("Half price"), "50" QN_HARMLESS_PERCENT "s");
    assert_string_equal(qn_path_format(qn_tr("%s has %d"), "Ann", 3).text, "3 у Ann");
    assert_string_equal(qn_tr_plural("a coin", "%d coins", 21), "%d монета");
    assert_string_equal(qn_tr_plural("a coin", "%d coins", -3), "%d монеты");
    assert_string_equal(qn_tr_plural("a coin", "%d coins", 112), "%d монет");
    qn_assets_destroy(assets);
    assert_string_equal(qn_tr("Open"), "Open");
    assert_string_equal(qn_tr_plural("a coin", "%d coins", 1), "a coin");
}

TEST(languages_are_listed_chosen_and_reloaded) {
    qn_assets *assets = open_store();
    int32_t count;
    const qn_language *all = qn_assets_languages(assets, &count);
    assert_int_equal(count, 3);
    assert_string_equal(all[0].name, "English");
    assert_string_equal(all[1].name, "pt_BR");
    assert_string_equal(all[2].name, "Русский");
    assert_false(qn_assets_use_language(assets, "p"));
    assert_string_equal(qn_language_code(), "en");
    assert_true(qn_assets_use_language(assets, "pt"));
    const char *kept = qn_tr("Open");
    scratch_file("languages/pt_BR.po", "msgid \"Open\"\nmsgstr \"Aberta agora\"");
    assert_true(qn_assets_refresh(assets, NULL) > 0);
    assert_string_equal(qn_tr("Open"), "Aberta agora");
    assert_string_equal(kept, "Aberto");
    qn_assets_destroy(assets);
}

TEST(a_translation_reads_only_the_arguments_of_its_original) {
    static const struct {
        const char *original, *translation;
        bool fits;
    } CASES[] = {
        {"%d of %s", "%2$s: %1$03i", true},
        {"%d of %s", "%d", true},
        {"%.1f%%", "%.2f %%", true},
        {"%.*s", "(%.*s)", true},
        {"%d", "%s", false},
        {"%d", "%d %d", false},
        {"%d", "%n", false},
        {"%d", "%ld", false},
        {"%d", "%d %", false},
        {"%d", "%2000000000d", false},
        {"%d %s", "%2$s", false},
        {"%d %s", "%*s", false},
        {"%d %s", "%1$d %s", false},
        {"%.4s", "%s", false},
        {"%s", "%ls", false},
        {"%f", "%Lf", false},
        {"%d", "%0$d", false},
        {"%d", "%10$d", false},
    };
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        assert_int_equal(qn_format_fits(CASES[i].original, CASES[i].translation), CASES[i].fits);
    }
    qn_catalog *catalog = qn_catalog_parse("\nmsgid \"%d\"\nmsgstr \"%s\"", "x.po", NULL);
    assert_null(qn_catalog_find(catalog, (qn_phrase){"", "%d", ""}, 1));
    assert_contains(catalog->first_refusal.message, "x.po:3: the % conversions in \"%s\"");
    qn_catalog_destroy(catalog);
}

TEST(numbered_arguments_print_as_the_c_library_prints_them) {
#define NUMBERED "%4$-4s|%2$.1f%%|%3$lld|%1$03d|%4$s", 7, 2.5, 1LL << 40, "ab"
    char expected[64];
    snprintf(expected, sizeof expected, NUMBERED);
    assert_string_equal(qn_path_format(NUMBERED).text, expected);
    qn_buffer long_text = {0};
    qn_buffer_print(&long_text, "%2$900s%1$900d.", 1, "a");
    assert_int_equal(strlen(long_text.bytes), 1801);
    assert_int_equal(long_text.bytes[899], 'a');
    qn_buffer_free(&long_text);
}

TEST(plural_rules_agree_with_the_compiler) {
#define ARABIC (n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 2 : n % 100 >= 3 && n % 100 <= 10 ? 3 : 4 + !n)
#define SPELLED(rule) #rule
#define EXPANDED(rule) SPELLED(rule)
    for (uint64_t n = 0; n < 300; n++) {
        uint64_t form;
        assert_true(qn_plural_evaluate(EXPANDED(ARABIC), n, &form));
        assert_int_equal(form, ARABIC);
        assert_true(qn_plural_evaluate("1000 - n - 2 * 3 + n / 0", n, &form));
        assert_int_equal(form, 994 - n);
    }
}

TEST(a_damaged_file_is_refused_with_its_line) {
    static const char *const CASES[][2] = {
        {"\nmsgid \"a\nmsgstr \"b\"", "x.po:2: the text lacks its closing quote"},
        {"msgid \"a\"\nmsgstr \"b\\", "x.po:2: the text lacks"},
        {"msgid \"a\"\n\nmsgid \"b\"", "x.po:3: msgstr is missing"},
        {"msgid \"a\"\nmsgstr \"caf\xe9\"", "x.po:2: not UTF-8"},
        {"msgid \"a\"\nmsgstr", "x.po:2: text in double quotes"},
        {"hello", "x.po:1: an entry must start"},
        {"msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=(n;\"", "x.po: Plural-Forms"},
    };
    for (int32_t i = 0; i < QN_COUNT(CASES); i++) {
        qn_error err;
        assert_null(qn_catalog_parse(CASES[i][0], "x.po", &err));
        assert_contains(err.message, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_gives_contexts_plurals_and_reordered_arguments),
        cmocka_unit_test(languages_are_listed_chosen_and_reloaded),
        cmocka_unit_test(a_translation_reads_only_the_arguments_of_its_original),
        cmocka_unit_test(numbered_arguments_print_as_the_c_library_prints_them),
        cmocka_unit_test(plural_rules_agree_with_the_compiler),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
