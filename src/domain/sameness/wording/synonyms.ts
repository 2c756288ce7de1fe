import { stemOf } from './stem.ts';

/** Everyday words that a rewrite trades for one another, with the forms that no suffix rule reaches. */
const CLASSES = `
  kill die died dies dying dead death, injure injury wound hurt, arrest detain, hit strike struck,
  attack assault raid, blast explosion explode, earthquake quake, fire blaze, protest demonstration, resign quit,
  ban prohibit forbid, begin began begun start commence, end finish conclude, stop halt, release launch unveil introduce,
  buy bought acquire purchase, sell sold sale, deal agreement pact, talks negotiate negotiation, win won victory,
  beat defeat, lose lost loss, rise rose risen climb increase gain soar surge jump raise boost,
  fall fell fallen drop decline decrease plunge, cut reduce lower slash axe trim, choose chose chosen pick select,
  approve endorse, reject refuse, condemn denounce criticize criticise slam, promise pledge vow, urge ask encourage,
  investigate investigation probe inquiry, find found discover uncover unearth, show reveal display, create establish,
  build built construct, give gave given, hold held, meet met, send sent, shoot shot, write wrote written,
  fix repair mend, help aid assist, save rescue, claim allege allegation, praise hail, close shut,
  need require, want seek sought, provide offer supply, book reserve, tell told, teach taught, turn switch,
  bring brought, pay paid, grow grew grown, run ran, leave left, see saw seen, speak spoke spoken,
  steal stole stolen theft, catch caught capture seize, allow permit enable, answer reply respond, check verify test,
  improve enhance, try attempt, delete remove, recommend suggest advise, explain describe,
  phone telephone smartphone cellphone, register signup enrol enroll, change alter modify, replace swap,
  protect safeguard, damage harm, collect gather, stay remain, happen occur, eat ate eaten,
  drive drove driven, fly flew flown, think thought, feel felt, sleep slept, wear wore worn, spend spent,
  break broke broken, freeze froze frozen, throw threw thrown, forget forgot forgotten, become became,
  understand understood, hear heard, draw drew drawn, hire recruit, thank grateful, apologise apologize sorry,

  weapon arms, plane jet aircraft airliner, prison jail, soldier troops, army military,
  company firm business, film movie, error mistake blunder, chief head boss, government govt, election vote poll,
  photo photograph picture pic image, child children kid youngster, person people folk,
  shop store, cost price fee charge, home house, ship boat vessel, tip hint, website site, research scientist,
  staff employee worker, customer client, student pupil, doctor physician, job role vacancy,
  problem trouble, rubbish trash garbage litter, bike bicycle, car vehicle automobile,
  app application, info information detail, trip journey, holiday vacation,
  class lesson, money cash, aim goal, chance opportunity,
  centre center, colour color, favourite favorite, neighbour neighbor, programme program, theatre theater,
  foot feet, tooth teeth, minute min, hour hr, million mln, billion bn, percent pct,
  uk britain british, usa america, france french, spain spanish,

  strong powerful, former ex, big large huge massive major enormous, small little tiny, fast quick rapid swift,
  easy simple, cheap inexpensive affordable, difficult hard tricky, ill sick unwell, often frequently regularly,
  whole entire, important essential vital crucial,
  beautiful lovely gorgeous, tasty delicious, usually normally typically, extra additional, annual yearly,
  someone somebody, hello hi, prevent avoid, spot notice detect, discard toss, visit attend, 
  assess evaluate, continue proceed, extend prolong, expand enlarge,
  donate contribute, cause trigger, warn caution, receive obtain, examine inspect,
  restart reboot, decide decision, move relocate,
  novice newcomer, expert specialist, colleague coworker teammate, resident inhabitant,
  path trail footpath, fridge refrigerator, sofa couch, flat apartment,
  tap faucet, lorry truck, bug defect glitch,
  method technique approach, benefit advantage, result outcome, option choice, area region,
  amount quantity, idea notion, guide tutorial walkthrough, drink beverage, vaccine jab,
  grey gray, harbour harbor, flavour flavor, metre meter, litre liter, licence license, organise organize,
  tyre tire, catalogue catalog, practise practice, analyse analyze, optimise optimize, cafe café,
  clumsy awkward, dull blunt, immediately instantly promptly, enough sufficient, main primary, correct accurate,
  wrong incorrect, safe secure, quiet silent, damp moist, cold chilly, rich wealthy, useful helpful,
  common widespread, rare scarce, odd strange unusual, brief short, approximately roughly`;

/** From a stem to the stem that stands for its class. */
export const SYNONYM_OF = new Map(
  CLASSES.split(',')
    .map((words) => words.trim().split(/\s+/).map(stemOf))
    .flatMap((stems) => stems.map((stem) => [stem, stems[0] ?? stem] as const)),
);
