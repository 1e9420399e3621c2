#ifndef EXCHANGE_ADD_ADD_H
#define EXCHANGE_ADD_ADD_H

#include <podfmt/exchange.h>

enum {
    /* The result is for writing into the game's folder itself. Its names are that folder's own, and
     * each file that it replaces is also in it as NAME.bak, or else .bak2 and so on. */
    PODFMT_ADD_IN_PLACE = 1 << 0
};

/* The files that put a POD car or track into a game: the file in each version that the game uses,
 * and the game's list with an entry for it, under DATA/BINARY. `name` is what to call the file; its
 * folders and its extension do not count. `game` must list the names of its files, and is only
 * read. It uses the choices "title", "like" and "replace", and the twin of the options. `flags` are
 * PODFMT_ADD_*. docs/versions.md has the rules.
 *
 * Free the result with podfmt_folder_free. Fails with PODFMT_ERROR_PATH for a game without a list;
 * _VALUE for a full list, a name that the game cannot have or a file of another kind; _ARGUMENT for
 * a wrong choice; or as podfmt_folder_get, podfmt_load_memory and podfmt_convert do. */
PODFMT_API podfmt_folder *podfmt_add_to_game(podfmt_folder *game, const podfmt_file *file,
                                             const char *name, uint32_t flags,
                                             const podfmt_options *options, podfmt_error *error);

#endif
