"""Times the package beside its peers, checks every answer, and prints tables in Markdown."""

import argparse
import os
from pathlib import Path

import one_call
import real_maps
import short_trips

PARTS = ["kept", "fields", "one-call", "short"]

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
default_maps = Path(os.environ.get("TILEPATH_MAPS", "../shared/data"), "bench")
parser.add_argument("--maps", type=Path, default=default_maps, help="a folder of .map and .scen files")
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
parser.add_argument("--queries", type=int, default=40, help="for each map, evenly spread over its file")
parser.add_argument("--largest", type=int, default=4096, help="the longest side for the one-call form")
parser.add_argument("--profile", default="release", help="the Cargo profile that the package was built with")
args = parser.parse_args()

if {"kept", "fields"} & set(args.only):
    cases = list(real_maps.load(args.maps, args.queries))
    if not cases:
        parser.error(f"there is no .scen file in {args.maps}; set TILEPATH_MAPS, or pass --maps")
    if "kept" in args.only:
        real_maps.kept(cases)
    if "fields" in args.only:
        real_maps.fields(cases)
if "one-call" in args.only:
    one_call.report(args.largest)
if "short" in args.only:
    short_trips.report(args.profile)
