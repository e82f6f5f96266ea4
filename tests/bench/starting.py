"""`tanteo-unit ARGS` with a stand-in for spidev, or with no arguments only its libraries' imports.

It prints a line once the first picture has gone to the panel, or the imports are done.
"""

import sys
import time
from types import SimpleNamespace


def libraries():
    import gpiozero  # noqa: F401
    import luma.oled.device  # noqa: F401
    import serial  # noqa: F401

    print("ready", flush=True)
    time.sleep(600)


def firmware():
    from tanteo_firmware.__main__ import collect_seldom, main

    collect_seldom()  # as `main` does before it imports the panel
    from tanteo_firmware.panel import Panel

    def nothing(*arguments):
        pass

    def first_show(*arguments):
        show(*arguments)
        print("ready", flush=True)
        Panel.show = show

    bus = SimpleNamespace(open=nothing, close=nothing, writebytes=nothing)
    sys.modules["spidev"] = SimpleNamespace(SpiDev=lambda: bus)
    show, Panel.show = Panel.show, first_show
    main(sys.argv[1:])


if __name__ == "__main__":
    (firmware if sys.argv[1:] else libraries)()
