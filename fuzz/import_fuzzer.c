/* Imports a folder. The input is its files as `tail -v` lists them: each after a line ==> NAME <==.
 */
#include "harness.h"

#include "support/file_invariants.h"
#include "support/pile.h"
#include "support/stand_ins.h"
#include <podfmt/exchange.h>
#include <stdio.h>
#include <string.h>

const size_t script_size = 0;

static const char *find(const char *at, const char *end, const char *mark)
{
    for (size_t size = strlen(mark); (size_t)(end - at) >= size; at++)
        if (*at == *mark && memcmp(at, mark, size) == 0)
            return at;
    return end;
}

static void fill(podfmt_folder *folder, const char *at, const char *end)
{
    for (int count = 0; count < 16 && (at = find(at, end, "==> ")) < end; count++) {
        const char *name_end = find(at += 4, end, " <==\n");
        if (name_end == end)
            return;
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)(name_end - at), at);
        at = find(name_end + 5, end, "\n==> ");
        podfmt_folder_put(folder, name, name_end + 5, (size_t)(at - name_end - 5), NULL);
    }
}

static int listen(void *user, podfmt_level level, const podfmt_error *message)
{
    (void)user, (void)level;
    keep_promise(strpbrk(message->message, "\n\r\033") ? "a message has a control character"
                                                       : NULL);
    return 0;
}

static bool is_past_a_limit(const podfmt_error *error)
{
    return error->code == PODFMT_ERROR_LIMIT;
}

/* Whatever came in must go out and come back the same. */
static void go_round(const podfmt_file *file, const podfmt_options *options)
{
    podfmt_error error;
    struct pile first = {0}, second = {0};
    podfmt_folder *folder = podfmt_export(file, options, &error);
    podfmt_file *again = folder ? podfmt_import(folder, options, &error) : NULL;
    if (!again || pile_save(&first, file, &error) || pile_save(&second, again, &error))
        keep_promise(is_past_a_limit(&error) ? NULL : error.message);
    else
        keep_promise(pile_holds(&first, second.data, second.size) ? NULL : "it came back changed");
    if (podfmt_info(file, pile_add, &first, options, &error))
        keep_promise(is_past_a_limit(&error) ? NULL : error.message);
    pile_free(&first);
    pile_free(&second);
    podfmt_file_free(again);
    podfmt_folder_free(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct heap heap = {0};
    podfmt_options *options = podfmt_options_new();
    heap_serve(&heap, options);
    podfmt_options_set(options, PODFMT_OPTION_MAX_MEMORY, 16 << 20, NULL);
    podfmt_options_set_listener(options, listen, NULL);
    podfmt_options_choose(options, "size", "32x32", NULL);
    podfmt_options_choose(options, "format", size % 4 ? "glb" : "obj", NULL);
    podfmt_error error;
    podfmt_folder *folder = podfmt_folder_new(NULL, NULL, options, NULL);
    if (size)
        fill(folder, (const char *)data, (const char *)data + size);
    podfmt_file *file = podfmt_import(folder, options, &error);
    if (file)
        go_round(file, options);
    else
        keep_promise(error_broken_promise(error.code, &error));
    podfmt_file_free(file);
    podfmt_folder_free(folder);
    podfmt_options_free(options);
    keep_promise(heap.blocks ? "a block was not given back" : NULL);
    return 0;
}
