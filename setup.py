"""Build the package from the settings in settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

config = ConfigParser(default_section="none")
config.read_string(Path(__file__).with_name("settings.ini").read_text(encoding="utf-8"))
settings = config["DEFAULT"]

setup(
    description=settings["description"],
    keywords=settings["keywords"].split(),
    python_requires=f">={settings['min_python']}",
    install_requires=settings["requirements"].split(),
    extras_require={name: needs.split() for name, needs in config["extras"].items()},
    entry_points={"console_scripts": settings["console_scripts"].split()},
    packages=find_packages(include=["wmr_nb*"]),
    package_data={"wmr_nb": settings["package_data"].split()},
)
