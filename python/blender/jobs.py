"""What the three operators share: the library's messages become Blender's reports."""

import re
import tempfile
from pathlib import Path

import bpy
import podfmt


class Job(bpy.types.Operator):
    """`subject` is what the messages are about, and `scratch` a folder that lasts for one run."""

    subject: str
    scratch: Path

    def run(self, context: bpy.types.Context) -> str:
        """Does the work, and returns a line that sums it up."""
        raise NotImplementedError

    def execute(self, context: bpy.types.Context) -> set[str]:
        self.subject, self.warning_count = "", 0
        self.causes: list[str] = []
        context.window_manager.progress_begin(0, 1)
        try:
            with tempfile.TemporaryDirectory(prefix="podfmt-") as scratch:
                self.scratch = Path(scratch)
                summary = self.run(context)
        except (podfmt.Error, OSError) as error:
            self.report({"ERROR"}, "\n".join(map(self.reword, [str(error), *self.causes])))
            return {"CANCELLED"}
        finally:
            context.window_manager.progress_end()
        # The status bar shows only the last report.
        count = self.warning_count
        if count:
            summary += f", with {count} warning{'s' * (count > 1)}: see the Info editor"
        self.report({"WARNING" if count else "INFO"}, summary)
        return {"FINISHED"}

    def reword(self, text: str) -> str:
        """The library speaks of the glTF that nobody sees, and of the command's options."""

        def label(option: re.Match[str]) -> str:
            setting = self.properties.bl_rna.properties.get(option[1].replace("-", "_"))
            return f'"{setting.name}"' if setting else option[0]

        text = re.sub(r"^(applied )?(model[\w-]*\.glb: )?", "", text)
        text = re.sub(r"(?<![\w-])--([a-z][a-z-]*)", label, text)
        return f"{self.subject}: {text}" if self.subject and self.subject not in text else text

    def note(self, text: str) -> None:
        self.report({"INFO"}, self.reword(text))

    def warn(self, text: str) -> None:
        self.warning_count += 1
        self.report({"WARNING"}, self.reword(text))

    def hear(self, message: podfmt.Message) -> None:
        if message.level == "progress":
            bpy.context.window_manager.progress_update(message.done)
        else:
            tell = {"note": self.note, "warning": self.warn, "error": self.causes.append}
            tell[message.level](message.text)
