// The values that Python sends and takes. experiment/ and scene/parts.py define them.

interface Points {
  ids: number[];
  x1: number[];
  x2: number[];
  classes: number[];
}
interface Experiment {
  points: Points;
  source: { data: string; n: number; noise: number; seed: number };
  names: { axes: [string, string] | null; classes: string[]; note: string };
  margin: string;
  kernel: string;
  C: number;
  gamma: number;
  standardise: boolean;
  [setting: string]: any;
}

type XY = [number, number];
interface Box {
  xmin: number;
  xmax: number;
  ymin: number;
  ymax: number;
}
/** A box to keep in sight, and how many x₂ units are drawn as long as one x₁ unit. */
interface View {
  box: Box;
  aspect: number;
}

interface Snapshot {
  experiment: Experiment;
  view: View | null;
  hidden: string[];
}

interface Paths {
  corner?: XY;
  step?: XY;
  /** base64 of little-endian float64 or, with a corner, of uint16 steps from it */
  points: string;
  starts: number[];
}
interface Stroke {
  layer: string;
  colour: string;
  width: number;
  dashed: boolean;
  ends: string;
}
interface Fill {
  layer: string;
  colour: string;
  strength: number;
  sheer: boolean;
}
interface Shape {
  paths: Paths;
  stroke: Stroke | null;
  fill: Fill | null;
}
interface Label {
  layer: string;
  x: number;
  y: number;
  text: string;
  colour: string;
  pinned: boolean;
  rise: number;
}
interface Stat {
  key: string;
  value: string;
  label: string;
  help: string;
}
interface Action {
  label: string;
  patch: Record<string, any>;
}
interface Notice {
  title: string;
  text: string;
  actions: Action[];
}
interface Card {
  title: string;
  stats: Stat[];
  sentence: string;
}
interface Objective {
  value: number;
  text: string;
  norm_share: number | null;
  norm: string;
  penalty: string;
}
interface LossPlot {
  title: string;
  axis: string;
  x: (number | null)[];
  loss: number[];
  curve: XY[];
}
interface Scene {
  box: Box;
  status: string;
  status_text: string;
  tone: string;
  marks: number[];
  shapes: Shape[];
  labels: Label[];
  stats: Stat[];
  equations: string[];
  notices: Notice[];
  support: number;
  objective: Objective | null;
  losses: LossPlot | null;
  multipliers: LossPlot | null;
  caption: string;
  card: Card | null;
  legend: Record<string, string>;
}

interface Curves {
  step: number[];
  time: number[];
  primal: (number | null)[];
  dual: (number | null)[];
  bound: (number | null)[];
  distance: (number | null)[];
  optimum: number | null;
}

interface Config {
  methods: Record<string, string>;
  language: string;
  remember: boolean;
  strings: Record<string, string>;
  colours: Record<string, Record<string, string>>;
  symbols: string[];
  limits: Record<string, XY>;
  maxPoints: number;
  maxCoordinate: number;
}
interface Component {
  parentElement: HTMLElement;
  data: any;
  setStateValue(name: string, value: unknown): void;
}
type Reply = Record<string, any>;
