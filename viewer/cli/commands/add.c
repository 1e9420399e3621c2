#include "cli/command.h"

const struct command add_command = {
    .name = "add", .arguments = "", .summary = "", .example = "", .min_arguments = 99};
