"""The papers' parameter sets, regenerated from their inputs."""

from .._sage import ZZ, elliptic_curve
from ..curves.verification import verify
from ..generation.families import family
from ..generation.nss import nss_curve
from ..generation.pell import freeman_parameters
from .orders import counted_order
from .tables import Claim, Findings, Row, agreement, exact

SOURCE = "Scott; Le and Liu; Antonio, Tanaka and Nakamula"

# fmt: off
SCOTT_P = int(
    "11457475683995493806353174186205825314535461236767597441115533728505070527823"
    "154532657656991234473986641703193940343559823628668878734326909502089393493643"
)
SCOTT_OMEGA = 146478930900280023973080438955  # the trace over r, which the paper leaves out

LE_LIU = {  # the family and its seed; the printed b, r and p
    9: ("le-liu-k9", 13194139539505, 1,
        1758592360244376049423345540022962797459272736402347141193268746504567484534417,
        int("3061451105959572350992904218241517192718315802710560373001011629795786952195361"
            "19724392170588602764112177")),
    12: ("bn", 0x3FC0100000000000, 5,
         16030569034403128277756688287498649515510226217719936227669524443298095169537,
         16030569034403128277756688287498649515636838101184337499778392980116222246913),
    18: ("kss18", 5772524183720, 19,
         107869942256961441504911918714868391369781354128945134119237266728176832001,
         int("587092853209000734069256178116938056235643040491348203024399751087347696078852796"
             "73307215755454161141")),
}

TANAKA_SEED, TANAKA_PRINTED_SEED = 24000000000010394, 2400000000010394
TANAKA = {
    "t": -1133568000001472850432000637893917136092090964291460,
    "r": 27205632000047130716160030618261401480840452517707677193482845476817,
    "q": int("726011672004446604951703464791789328991217313776602768"
             "81150532069758156754787842298703647640196322590069"),
    "n": int("72601167200444660495170346479178932899121731377660278"
             "014718532071231007186788480192620783732287286881530"),
}

FREEMAN_D = -1227652867
FREEMAN_Q = 18211650803969472064493264347375950045934254696657090420726230043203803
FREEMAN_B = 15748668094913401184777964473522859086900831274922948973320684995903275
# fmt: on

Part = tuple[list[Row], list[Claim]]


def _scott() -> Part:
    C = nss_curve(-3, 160, omega=SCOTT_OMEGA)
    eigenvalue, second = 2**80 + 2**16, nss_curve(-3, eigenvalue=2**87, p_bits=512, seed=0)
    rows = [
        exact("Scott: p", SCOTT_P, C.base_field().order()),
        exact("Scott: B", 5, C.curve().a6()),
        exact("Scott: r", eigenvalue**2 + eigenvalue + 1, C.subgroup_order()),
        exact("Scott: r for lambda = 2^87", (2**174 + 2**87 + 1) // 73, second.subgroup_order()),
    ]
    return rows, [agreement("Scott's method gives his curve and both his orders", rows)]


def _le_liu() -> Part:
    rows, composite = [], []
    for k, (name, seed, b, printed_r, p) in LE_LIU.items():
        r = ZZ(family(name).polynomials()[1](seed))
        C = family(name).curve(seed, r)
        rows += [
            exact(f"Le-Liu, k = {k}: p", p, C.base_field().order()),
            exact(f"Le-Liu, k = {k}: r", printed_r, C.subgroup_order()),
            exact(f"Le-Liu, k = {k}: b", b, C.curve().a6()),
        ]
        if not r.is_pseudoprime():
            composite.append(f"for k = {k}, {r.trial_division(10**6)} divides r")
    return rows, [
        agreement("The families give the three curves of Le and Liu", rows),
        Claim("The three orders r of Le and Liu are prime", not composite, "; ".join(composite)),
    ]


def _tanaka() -> Part:
    F = family("tanaka-k8")
    C = F.curve(TANAKA_SEED)
    K = C.base_field()
    found = {"t": C.trace(), "r": C.subgroup_order(), "q": K.order(), "n": C.order()}
    rows = [exact(f"Tanaka: {key}", TANAKA[key], value) for key, value in found.items()]
    same = elliptic_curve(K, [1 / K(2), 0]).is_isomorphic(C.curve())
    note = f"up to isomorphism; generated with a = {C.curve().a4()}"
    rows.append(exact("Tanaka: a", "1/2", "1/2" if same else C.curve().a4(), note))
    q = ZZ(F.polynomials()[0](TANAKA_PRINTED_SEED))
    return rows, [
        agreement(f"The seed {TANAKA_SEED} gives Tanaka's curve", rows),
        Claim(
            f"The printed seed, {TANAKA_PRINTED_SEED}, gives Tanaka's curve",
            q == TANAKA["q"],
            f"it gives a {'prime' if q.is_pseudoprime() else 'composite'} q of {q.nbits()} bits",
        ),
    ]


def _freeman(full_cm: bool) -> Part:
    found = next(freeman_parameters(D=FREEMAN_D))
    fits = verify(p=found.p, r=found.r, t=found.t, k=10, D=FREEMAN_D, a=-3, b=FREEMAN_B)
    rows = [
        exact("Freeman: q", FREEMAN_Q, found.p, "from D alone"),
        exact(
            "Freeman: A and B", "r points", "r points" if fits else "wrong", "verified as printed"
        ),
    ]
    if full_cm:
        C = found.curve(max_class_number=10**4)
        note = f"A = {C.curve().a4()}, B = {C.curve().a6()}"
        rows.append(
            exact("Freeman: by CM", "r points", "r points" if C.verify() else "wrong", note)
        )
    order = exact("Freeman: r", FREEMAN_Q, found.r, "the printed r repeats q")
    return [*rows, order], [
        agreement("D gives Freeman's field, and his equation has the order r that D gives", rows),
        agreement("The r printed for Freeman's curve is its order", [order]),
    ]


def _ternary() -> Part:
    row = exact(
        "y^2 = x^3 - x + 1, GF(3^163): order", 3**163 + 3**82 + 1, counted_order(3, 1, 163, 1)
    )
    text = "The supersingular curve of Antonio et al. has 3^163 + 3^82 + 1 points"
    trace = 3**163 + 1 - int(row.measured)
    evidence = f"the coefficient of 3^82 is {-trace // 3**82}"
    return [row], [Claim(text, row.agrees, evidence)]


def table(quick: bool, full_cm: bool = False) -> Findings:
    parts = _scott(), _le_liu(), _tanaka(), _freeman(full_cm), _ternary()
    return Findings(
        "The parameter sets, regenerated",
        "The generators run on each paper's inputs: Scott's trace, a seed, or Freeman's D. "
        "The trace, and the seeds of Le and Liu, are not printed; they follow from the curves.",
        [row for rows, _ in parts for row in rows],
        [claim for _, claims in parts for claim in claims],
    )


TABLES = {"parameters": table}
