"""Runs the steps of a GitHub workflow in a root file system, in place of the job's container.

It knows only what the sample workflow and Heddle's action use, and fails on anything else.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

import yaml


class Job:
    def __init__(self, name, options):
        self.options = options
        self.context = {"github.job": name, "github.sha": options.commit}
        self.context.update(f"vars.{pair}".split("=", 1) for pair in options.variable)
        self.environment = {
            "PATH": "/usr/sbin:/usr/bin",
            "HOME": "/root",
            "RUNNER_TEMP": "/tmp",
        }
        self.caches_to_store = []
        self.outside("/workspace").mkdir()

    def outside(self, path):
        return self.options.system / path.lstrip("/")

    def expand(self, values):
        return {
            name: re.sub(
                r"\$\{\{ (\S+) \}\}", lambda match: self.context[match[1]], value
            )
            for name, value in values.items()
        }

    def run_steps(self, steps):
        for step in steps:
            inputs = self.expand(step.get("with", {}))
            if "run" in step:
                self.run_script(step)
            elif step["uses"].startswith("./"):
                self.run_action("/workspace/" + step["uses"], inputs)
            else:
                stand_ins = {
                    "actions/checkout": self.check_out,
                    "actions/cache": self.restore_cache,
                }
                stand_ins[step["uses"].split("@")[0]](inputs)

    def run_script(self, step):
        files = {
            name: f"/tmp/{name}"
            for name in ("GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_PATH")
        }
        for file in files.values():
            self.outside(file).write_text("")
        variables = self.environment | files | self.expand(step.get("env", {}))
        command = [
            "unshare",
            "--mount",
            f"--mount-proc={self.outside('/proc')}",
            "chroot",
            self.options.system,
        ]
        command += [
            "env",
            "--ignore-environment",
            "--chdir=/workspace",
            *map("=".join, variables.items()),
        ]
        command += [step.get("shell", "sh"), "-e", "-c", step["run"]]
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)

        lines = {
            name: self.outside(file).read_text().splitlines()
            for name, file in files.items()
        }
        self.environment.update(line.split("=", 1) for line in lines["GITHUB_ENV"])
        self.environment["PATH"] = ":".join(
            [*lines["GITHUB_PATH"], self.environment["PATH"]]
        )
        self.context.update(
            f"steps.{step['id']}.outputs.{line}".split("=", 1)
            for line in lines["GITHUB_OUTPUT"]
        )

    def run_action(self, folder, inputs):
        action = yaml.safe_load((self.outside(folder) / "action.yml").read_text())
        defaults = self.expand(
            {
                name: item["default"]
                for name, item in action["inputs"].items()
                if "default" in item
            }
        )
        self.context.update(
            {f"inputs.{name}": value for name, value in (defaults | inputs).items()}
        )
        self.environment["GITHUB_ACTION_PATH"] = folder
        self.run_steps(action["runs"]["steps"])

    def check_out(self, _inputs):
        shutil.copytree(
            self.options.checkout, self.outside("/workspace"), dirs_exist_ok=True
        )

    def restore_cache(self, inputs):
        folder = self.outside(inputs["path"])
        for stored in self.options.caches.glob(inputs["restore-keys"] + "*"):
            shutil.copytree(stored, folder, dirs_exist_ok=True)
        self.caches_to_store.append((folder, self.options.caches / inputs["key"]))

    def finish(self):
        for folder, stored in self.caches_to_store:
            shutil.copytree(folder, stored)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("workflow", type=Path)
parser.add_argument("--system", type=Path, required=True, help="the root file system")
parser.add_argument(
    "--checkout", type=Path, required=True, help="what actions/checkout brings"
)
parser.add_argument(
    "--caches", type=Path, required=True, help="where actions/cache stores folders"
)
parser.add_argument("--commit", required=True)
parser.add_argument("--variable", action="append", default=[], metavar="NAME=VALUE")
arguments = parser.parse_args()

for job_name, description in yaml.safe_load(arguments.workflow.read_text())[
    "jobs"
].items():
    job = Job(job_name, arguments)
    job.run_steps(description["steps"])
    job.finish()
