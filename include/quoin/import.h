/* quoin/import.h: other programs' files as levels. The extension says what a file is. */
#ifndef QUOIN_IMPORT_H
#define QUOIN_IMPORT_H

#include <quoin/level.h>

QN_BEGIN_DECLS

/* Opens a file of any known kind as a level of the game that `tables` describe. One whose
 * extension is no other program's is read as a level file. A failure leaves `level` untouched. */
bool qn_level_open(qn_level *level, const qn_tables *tables, const char *path, qn_error *err);

/* Whether `path` names another program's file, which a level file must never replace. */
bool qn_level_is_import(const char *path);

/* Writes `level` in the format that the extension names, or else as a level file. Fails for a
 * format that Quoin only reads. A .tmx gets a NAME.tiles.png beside it, made of the icons in
 * `asset_folder`, or of plain colours if that is NULL. */
bool qn_level_write(const qn_level *level, const char *asset_folder, const char *path,
                    qn_error *err);

/* Extension number `index` of those that can be imported, such as ".tmx"; NULL past the last. */
const char *qn_import_extension(int32_t index);

QN_END_DECLS
#endif
