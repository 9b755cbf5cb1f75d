import type { Evaluation } from '../analysis/evaluation.ts';
import { warning } from '../base/diagnostics.ts';
import { quote } from '../base/text.ts';
import type { HubConfig } from '../model/schemas/hub.ts';
import { placeOf } from '../model/source.ts';

/** The named colours of CSS. */
const NAMES = new Set(
  `aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood
cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod darkgray
darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue
firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew
hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple
rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue
slateblue slategray slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
whitesmoke yellow yellowgreen`.split(/\s/),
);

const PART = String.raw`(?:-?(?:\d+|\d*\.\d+)(?:%|deg|rad|grad|turn)?|none)`;
const FUNCTION = new RegExp(String.raw`^\w+\(\s*${PART}(?:(?:\s+${PART}){2}|(?:\s*,\s*${PART}){2,3})\s*\)$`, 'i');

/** The hub's accent, if a browser would take it for a colour. The schema has seen to the form of a hex colour. */
export function accentOf({ accent }: HubConfig): string | undefined {
  if (accent === undefined) return undefined;
  const isFunction = FUNCTION.test(accent) && !/^ok.*,/i.test(accent);
  return accent.startsWith('#') || isFunction || NAMES.has(accent.toLowerCase()) ? accent : undefined;
}

export function checkAccent({ hub: { config, configSource }, diagnostics }: Evaluation): void {
  if (config.accent === undefined || accentOf(config)) return;
  const message = `The accent ${quote(config.accent)} is no CSS colour, so the site keeps its default.`;
  const fix = 'Write a colour such as "#0b6bcb", teal or rgb(11 107 203).';
  diagnostics.push(warning('invalid-accent', placeOf(configSource, 'accent'), message, fix));
}
