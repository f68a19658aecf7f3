// npm runs this before it packs the package, and when it installs it from a git URL.
import { buildIfStale } from './bootstrap.mjs';

buildIfStale();
