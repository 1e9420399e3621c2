#include "cli/command.h"

const struct command new_command = {
    .name = "new", .arguments = "", .summary = "", .example = "", .min_arguments = 99};
