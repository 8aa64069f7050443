from eq_negotiator.v1 import negotiation_service_pb2 as _negotiation_service_pb2
from eq_negotiator.v1 import types_pb2 as _types_pb2
from google.protobuf import duration_pb2 as _duration_pb2
from google.protobuf import timestamp_pb2 as _timestamp_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class AccountStage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ACCOUNT_STAGE_UNSPECIFIED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_WAITING: _ClassVar[AccountStage]
    ACCOUNT_STAGE_READY: _ClassVar[AccountStage]
    ACCOUNT_STAGE_NEXT_IN_LINE: _ClassVar[AccountStage]
    ACCOUNT_STAGE_CONTACTING: _ClassVar[AccountStage]
    ACCOUNT_STAGE_RESTING: _ClassVar[AccountStage]
    ACCOUNT_STAGE_WITH_A_PERSON: _ClassVar[AccountStage]
    ACCOUNT_STAGE_ON_PLAN: _ClassVar[AccountStage]
    ACCOUNT_STAGE_PAID: _ClassVar[AccountStage]
    ACCOUNT_STAGE_SETTLED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_HELD: _ClassVar[AccountStage]
    ACCOUNT_STAGE_STOPPED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_CLOSED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_RECALLED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_HOLDOUT: _ClassVar[AccountStage]
    ACCOUNT_STAGE_TRACKED: _ClassVar[AccountStage]
    ACCOUNT_STAGE_ERASED: _ClassVar[AccountStage]

class Missing(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    MISSING_UNSPECIFIED: _ClassVar[Missing]
    MISSING_CREDITOR: _ClassVar[Missing]
    MISSING_TEXT_CONSENT: _ClassVar[Missing]
    MISSING_ADDRESS: _ClassVar[Missing]
    MISSING_TIME_ZONE: _ClassVar[Missing]
    MISSING_IDENTITY_FACTS: _ClassVar[Missing]
    MISSING_ITEMISATION: _ClassVar[Missing]
    MISSING_ITEMISATION_TOTAL: _ClassVar[Missing]
    MISSING_MAILING_ADDRESS: _ClassVar[Missing]
    MISSING_SENDER_NAME: _ClassVar[Missing]
    MISSING_COLLECTOR_NAME: _ClassVar[Missing]
    MISSING_COLLECTOR_ADDRESS: _ClassVar[Missing]

class Arm(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ARM_UNSPECIFIED: _ClassVar[Arm]
    ARM_USUAL: _ClassVar[Arm]
    ARM_CHANGED: _ClassVar[Arm]
    ARM_HOLDOUT: _ClassVar[Arm]

class InstalmentState(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    INSTALMENT_STATE_UNSPECIFIED: _ClassVar[InstalmentState]
    INSTALMENT_STATE_UPCOMING: _ClassVar[InstalmentState]
    INSTALMENT_STATE_PAID: _ClassVar[InstalmentState]
    INSTALMENT_STATE_PAID_LATE: _ClassVar[InstalmentState]
    INSTALMENT_STATE_OVERDUE: _ClassVar[InstalmentState]

class PostingKind(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    POSTING_KIND_UNSPECIFIED: _ClassVar[PostingKind]
    POSTING_KIND_PLACED: _ClassVar[PostingKind]
    POSTING_KIND_ADJUSTMENT: _ClassVar[PostingKind]
    POSTING_KIND_PAYMENT: _ClassVar[PostingKind]
    POSTING_KIND_REVERSAL: _ClassVar[PostingKind]
    POSTING_KIND_FORGIVEN: _ClassVar[PostingKind]

class ReportPeriod(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REPORT_PERIOD_UNSPECIFIED: _ClassVar[ReportPeriod]
    REPORT_PERIOD_DAY: _ClassVar[ReportPeriod]
    REPORT_PERIOD_WEEK: _ClassVar[ReportPeriod]
    REPORT_PERIOD_MONTH: _ClassVar[ReportPeriod]
ACCOUNT_STAGE_UNSPECIFIED: AccountStage
ACCOUNT_STAGE_WAITING: AccountStage
ACCOUNT_STAGE_READY: AccountStage
ACCOUNT_STAGE_NEXT_IN_LINE: AccountStage
ACCOUNT_STAGE_CONTACTING: AccountStage
ACCOUNT_STAGE_RESTING: AccountStage
ACCOUNT_STAGE_WITH_A_PERSON: AccountStage
ACCOUNT_STAGE_ON_PLAN: AccountStage
ACCOUNT_STAGE_PAID: AccountStage
ACCOUNT_STAGE_SETTLED: AccountStage
ACCOUNT_STAGE_HELD: AccountStage
ACCOUNT_STAGE_STOPPED: AccountStage
ACCOUNT_STAGE_CLOSED: AccountStage
ACCOUNT_STAGE_RECALLED: AccountStage
ACCOUNT_STAGE_HOLDOUT: AccountStage
ACCOUNT_STAGE_TRACKED: AccountStage
ACCOUNT_STAGE_ERASED: AccountStage
MISSING_UNSPECIFIED: Missing
MISSING_CREDITOR: Missing
MISSING_TEXT_CONSENT: Missing
MISSING_ADDRESS: Missing
MISSING_TIME_ZONE: Missing
MISSING_IDENTITY_FACTS: Missing
MISSING_ITEMISATION: Missing
MISSING_ITEMISATION_TOTAL: Missing
MISSING_MAILING_ADDRESS: Missing
MISSING_SENDER_NAME: Missing
MISSING_COLLECTOR_NAME: Missing
MISSING_COLLECTOR_ADDRESS: Missing
ARM_UNSPECIFIED: Arm
ARM_USUAL: Arm
ARM_CHANGED: Arm
ARM_HOLDOUT: Arm
INSTALMENT_STATE_UNSPECIFIED: InstalmentState
INSTALMENT_STATE_UPCOMING: InstalmentState
INSTALMENT_STATE_PAID: InstalmentState
INSTALMENT_STATE_PAID_LATE: InstalmentState
INSTALMENT_STATE_OVERDUE: InstalmentState
POSTING_KIND_UNSPECIFIED: PostingKind
POSTING_KIND_PLACED: PostingKind
POSTING_KIND_ADJUSTMENT: PostingKind
POSTING_KIND_PAYMENT: PostingKind
POSTING_KIND_REVERSAL: PostingKind
POSTING_KIND_FORGIVEN: PostingKind
REPORT_PERIOD_UNSPECIFIED: ReportPeriod
REPORT_PERIOD_DAY: ReportPeriod
REPORT_PERIOD_WEEK: ReportPeriod
REPORT_PERIOD_MONTH: ReportPeriod

class Itemisation(_message.Message):
    __slots__ = ("date", "amount", "interest", "fees", "payments", "credits", "creditor_name")
    DATE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    INTEREST_FIELD_NUMBER: _ClassVar[int]
    FEES_FIELD_NUMBER: _ClassVar[int]
    PAYMENTS_FIELD_NUMBER: _ClassVar[int]
    CREDITS_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_NAME_FIELD_NUMBER: _ClassVar[int]
    date: str
    amount: str
    interest: str
    fees: str
    payments: str
    credits: str
    creditor_name: str
    def __init__(self, date: _Optional[str] = ..., amount: _Optional[str] = ..., interest: _Optional[str] = ..., fees: _Optional[str] = ..., payments: _Optional[str] = ..., credits: _Optional[str] = ..., creditor_name: _Optional[str] = ...) -> None: ...

class Placement(_message.Message):
    __slots__ = ("account_id", "debtor_id", "debtor_name", "balance", "balance_date", "creditor_name", "description", "mobile", "email", "postcode", "mailing_address", "date_of_birth", "time_zone", "segment", "payment_link", "text_consent", "notice_consent", "itemisation", "notice_date", "time_barred", "limitation_date", "last_payment_date", "recalled", "stops")
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_NAME_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    BALANCE_DATE_FIELD_NUMBER: _ClassVar[int]
    CREDITOR_NAME_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    MOBILE_FIELD_NUMBER: _ClassVar[int]
    EMAIL_FIELD_NUMBER: _ClassVar[int]
    POSTCODE_FIELD_NUMBER: _ClassVar[int]
    MAILING_ADDRESS_FIELD_NUMBER: _ClassVar[int]
    DATE_OF_BIRTH_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONE_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_LINK_FIELD_NUMBER: _ClassVar[int]
    TEXT_CONSENT_FIELD_NUMBER: _ClassVar[int]
    NOTICE_CONSENT_FIELD_NUMBER: _ClassVar[int]
    ITEMISATION_FIELD_NUMBER: _ClassVar[int]
    NOTICE_DATE_FIELD_NUMBER: _ClassVar[int]
    TIME_BARRED_FIELD_NUMBER: _ClassVar[int]
    LIMITATION_DATE_FIELD_NUMBER: _ClassVar[int]
    LAST_PAYMENT_DATE_FIELD_NUMBER: _ClassVar[int]
    RECALLED_FIELD_NUMBER: _ClassVar[int]
    STOPS_FIELD_NUMBER: _ClassVar[int]
    account_id: str
    debtor_id: str
    debtor_name: str
    balance: _types_pb2.Money
    balance_date: str
    creditor_name: str
    description: str
    mobile: str
    email: str
    postcode: str
    mailing_address: str
    date_of_birth: str
    time_zone: str
    segment: str
    payment_link: str
    text_consent: bool
    notice_consent: bool
    itemisation: Itemisation
    notice_date: str
    time_barred: bool
    limitation_date: str
    last_payment_date: str
    recalled: bool
    stops: _containers.RepeatedScalarFieldContainer[_types_pb2.Signal]
    def __init__(self, account_id: _Optional[str] = ..., debtor_id: _Optional[str] = ..., debtor_name: _Optional[str] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., balance_date: _Optional[str] = ..., creditor_name: _Optional[str] = ..., description: _Optional[str] = ..., mobile: _Optional[str] = ..., email: _Optional[str] = ..., postcode: _Optional[str] = ..., mailing_address: _Optional[str] = ..., date_of_birth: _Optional[str] = ..., time_zone: _Optional[str] = ..., segment: _Optional[str] = ..., payment_link: _Optional[str] = ..., text_consent: bool = ..., notice_consent: bool = ..., itemisation: _Optional[_Union[Itemisation, _Mapping]] = ..., notice_date: _Optional[str] = ..., time_barred: bool = ..., limitation_date: _Optional[str] = ..., last_payment_date: _Optional[str] = ..., recalled: bool = ..., stops: _Optional[_Iterable[_Union[_types_pb2.Signal, str]]] = ...) -> None: ...

class MatchedInstalment(_message.Message):
    __slots__ = ("due_date", "amount", "paid", "paid_date", "state")
    DUE_DATE_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    PAID_DATE_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    due_date: str
    amount: _types_pb2.Money
    paid: _types_pb2.Money
    paid_date: str
    state: InstalmentState
    def __init__(self, due_date: _Optional[str] = ..., amount: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., paid: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., paid_date: _Optional[str] = ..., state: _Optional[_Union[InstalmentState, str]] = ...) -> None: ...

class PlacedAccount(_message.Message):
    __slots__ = ("name", "placement", "stage", "missing", "balance", "collected", "agreement", "promise", "instalments", "stops", "was_disputed", "time_barred", "validation_end_date", "time_zones", "trial", "arm", "negotiations", "place_time", "review_time")
    NAME_FIELD_NUMBER: _ClassVar[int]
    PLACEMENT_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    COLLECTED_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_FIELD_NUMBER: _ClassVar[int]
    PROMISE_FIELD_NUMBER: _ClassVar[int]
    INSTALMENTS_FIELD_NUMBER: _ClassVar[int]
    STOPS_FIELD_NUMBER: _ClassVar[int]
    WAS_DISPUTED_FIELD_NUMBER: _ClassVar[int]
    TIME_BARRED_FIELD_NUMBER: _ClassVar[int]
    VALIDATION_END_DATE_FIELD_NUMBER: _ClassVar[int]
    TIME_ZONES_FIELD_NUMBER: _ClassVar[int]
    TRIAL_FIELD_NUMBER: _ClassVar[int]
    ARM_FIELD_NUMBER: _ClassVar[int]
    NEGOTIATIONS_FIELD_NUMBER: _ClassVar[int]
    PLACE_TIME_FIELD_NUMBER: _ClassVar[int]
    REVIEW_TIME_FIELD_NUMBER: _ClassVar[int]
    name: str
    placement: Placement
    stage: AccountStage
    missing: _containers.RepeatedScalarFieldContainer[Missing]
    balance: _types_pb2.Money
    collected: _types_pb2.Money
    agreement: _negotiation_service_pb2.Offer
    promise: _negotiation_service_pb2.Promise
    instalments: _containers.RepeatedCompositeFieldContainer[MatchedInstalment]
    stops: _containers.RepeatedScalarFieldContainer[_types_pb2.Signal]
    was_disputed: bool
    time_barred: bool
    validation_end_date: str
    time_zones: _containers.RepeatedScalarFieldContainer[str]
    trial: str
    arm: Arm
    negotiations: _containers.RepeatedScalarFieldContainer[str]
    place_time: _timestamp_pb2.Timestamp
    review_time: _timestamp_pb2.Timestamp
    def __init__(self, name: _Optional[str] = ..., placement: _Optional[_Union[Placement, _Mapping]] = ..., stage: _Optional[_Union[AccountStage, str]] = ..., missing: _Optional[_Iterable[_Union[Missing, str]]] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., collected: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., agreement: _Optional[_Union[_negotiation_service_pb2.Offer, _Mapping]] = ..., promise: _Optional[_Union[_negotiation_service_pb2.Promise, str]] = ..., instalments: _Optional[_Iterable[_Union[MatchedInstalment, _Mapping]]] = ..., stops: _Optional[_Iterable[_Union[_types_pb2.Signal, str]]] = ..., was_disputed: bool = ..., time_barred: bool = ..., validation_end_date: _Optional[str] = ..., time_zones: _Optional[_Iterable[str]] = ..., trial: _Optional[str] = ..., arm: _Optional[_Union[Arm, str]] = ..., negotiations: _Optional[_Iterable[str]] = ..., place_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ..., review_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class Posting(_message.Message):
    __slots__ = ("kind", "amount", "date", "payment_id", "create_time")
    KIND_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_ID_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    kind: PostingKind
    amount: _types_pb2.Money
    date: str
    payment_id: str
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, kind: _Optional[_Union[PostingKind, str]] = ..., amount: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., date: _Optional[str] = ..., payment_id: _Optional[str] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...

class ReceivedPayment(_message.Message):
    __slots__ = ("account_id", "payment_id", "amount", "date", "reversal", "reverses")
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    PAYMENT_ID_FIELD_NUMBER: _ClassVar[int]
    AMOUNT_FIELD_NUMBER: _ClassVar[int]
    DATE_FIELD_NUMBER: _ClassVar[int]
    REVERSAL_FIELD_NUMBER: _ClassVar[int]
    REVERSES_FIELD_NUMBER: _ClassVar[int]
    account_id: str
    payment_id: str
    amount: _types_pb2.Money
    date: str
    reversal: bool
    reverses: str
    def __init__(self, account_id: _Optional[str] = ..., payment_id: _Optional[str] = ..., amount: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., date: _Optional[str] = ..., reversal: bool = ..., reverses: _Optional[str] = ...) -> None: ...

class Rejection(_message.Message):
    __slots__ = ("index", "field", "reason")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    FIELD_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    index: int
    field: str
    reason: str
    def __init__(self, index: _Optional[int] = ..., field: _Optional[str] = ..., reason: _Optional[str] = ...) -> None: ...

class StageCount(_message.Message):
    __slots__ = ("stage", "accounts")
    STAGE_FIELD_NUMBER: _ClassVar[int]
    ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    stage: AccountStage
    accounts: int
    def __init__(self, stage: _Optional[_Union[AccountStage, str]] = ..., accounts: _Optional[int] = ...) -> None: ...

class MissingCount(_message.Message):
    __slots__ = ("missing", "accounts")
    MISSING_FIELD_NUMBER: _ClassVar[int]
    ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    missing: Missing
    accounts: int
    def __init__(self, missing: _Optional[_Union[Missing, str]] = ..., accounts: _Optional[int] = ...) -> None: ...

class ImportAccountsRequest(_message.Message):
    __slots__ = ("placements", "validate_only", "skip_rejected")
    PLACEMENTS_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    SKIP_REJECTED_FIELD_NUMBER: _ClassVar[int]
    placements: _containers.RepeatedCompositeFieldContainer[Placement]
    validate_only: bool
    skip_rejected: bool
    def __init__(self, placements: _Optional[_Iterable[_Union[Placement, _Mapping]]] = ..., validate_only: bool = ..., skip_rejected: bool = ...) -> None: ...

class ImportAccountsResponse(_message.Message):
    __slots__ = ("created", "updated", "unchanged", "rejections", "stages", "missing", "time_barred")
    CREATED_FIELD_NUMBER: _ClassVar[int]
    UPDATED_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    STAGES_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    TIME_BARRED_FIELD_NUMBER: _ClassVar[int]
    created: int
    updated: int
    unchanged: int
    rejections: _containers.RepeatedCompositeFieldContainer[Rejection]
    stages: _containers.RepeatedCompositeFieldContainer[StageCount]
    missing: _containers.RepeatedCompositeFieldContainer[MissingCount]
    time_barred: int
    def __init__(self, created: _Optional[int] = ..., updated: _Optional[int] = ..., unchanged: _Optional[int] = ..., rejections: _Optional[_Iterable[_Union[Rejection, _Mapping]]] = ..., stages: _Optional[_Iterable[_Union[StageCount, _Mapping]]] = ..., missing: _Optional[_Iterable[_Union[MissingCount, _Mapping]]] = ..., time_barred: _Optional[int] = ...) -> None: ...

class GetAccountRequest(_message.Message):
    __slots__ = ("account_id",)
    ACCOUNT_ID_FIELD_NUMBER: _ClassVar[int]
    account_id: str
    def __init__(self, account_id: _Optional[str] = ...) -> None: ...

class GetAccountResponse(_message.Message):
    __slots__ = ("account", "postings")
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    POSTINGS_FIELD_NUMBER: _ClassVar[int]
    account: PlacedAccount
    postings: _containers.RepeatedCompositeFieldContainer[Posting]
    def __init__(self, account: _Optional[_Union[PlacedAccount, _Mapping]] = ..., postings: _Optional[_Iterable[_Union[Posting, _Mapping]]] = ...) -> None: ...

class ListAccountsRequest(_message.Message):
    __slots__ = ("page_size", "page_token", "stage", "debtor_id")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DEBTOR_ID_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    stage: AccountStage
    debtor_id: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ..., stage: _Optional[_Union[AccountStage, str]] = ..., debtor_id: _Optional[str] = ...) -> None: ...

class ListAccountsResponse(_message.Message):
    __slots__ = ("accounts", "next_page_token")
    ACCOUNTS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    accounts: _containers.RepeatedCompositeFieldContainer[PlacedAccount]
    next_page_token: str
    def __init__(self, accounts: _Optional[_Iterable[_Union[PlacedAccount, _Mapping]]] = ..., next_page_token: _Optional[str] = ...) -> None: ...

class RecordPaymentRequest(_message.Message):
    __slots__ = ("payment",)
    PAYMENT_FIELD_NUMBER: _ClassVar[int]
    payment: ReceivedPayment
    def __init__(self, payment: _Optional[_Union[ReceivedPayment, _Mapping]] = ...) -> None: ...

class RecordPaymentResponse(_message.Message):
    __slots__ = ("account",)
    ACCOUNT_FIELD_NUMBER: _ClassVar[int]
    account: PlacedAccount
    def __init__(self, account: _Optional[_Union[PlacedAccount, _Mapping]] = ...) -> None: ...

class ImportPaymentsRequest(_message.Message):
    __slots__ = ("payments", "validate_only", "skip_rejected")
    PAYMENTS_FIELD_NUMBER: _ClassVar[int]
    VALIDATE_ONLY_FIELD_NUMBER: _ClassVar[int]
    SKIP_REJECTED_FIELD_NUMBER: _ClassVar[int]
    payments: _containers.RepeatedCompositeFieldContainer[ReceivedPayment]
    validate_only: bool
    skip_rejected: bool
    def __init__(self, payments: _Optional[_Iterable[_Union[ReceivedPayment, _Mapping]]] = ..., validate_only: bool = ..., skip_rejected: bool = ...) -> None: ...

class ImportPaymentsResponse(_message.Message):
    __slots__ = ("created", "unchanged", "rejections")
    CREATED_FIELD_NUMBER: _ClassVar[int]
    UNCHANGED_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    created: int
    unchanged: int
    rejections: _containers.RepeatedCompositeFieldContainer[Rejection]
    def __init__(self, created: _Optional[int] = ..., unchanged: _Optional[int] = ..., rejections: _Optional[_Iterable[_Union[Rejection, _Mapping]]] = ...) -> None: ...

class RunOutreachRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class RunOutreachResponse(_message.Message):
    __slots__ = ("reviews",)
    REVIEWS_FIELD_NUMBER: _ClassVar[int]
    reviews: int
    def __init__(self, reviews: _Optional[int] = ...) -> None: ...

class GetReportRequest(_message.Message):
    __slots__ = ("from_date", "to_date", "period", "segment", "currency_code")
    FROM_DATE_FIELD_NUMBER: _ClassVar[int]
    TO_DATE_FIELD_NUMBER: _ClassVar[int]
    PERIOD_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    CURRENCY_CODE_FIELD_NUMBER: _ClassVar[int]
    from_date: str
    to_date: str
    period: ReportPeriod
    segment: str
    currency_code: str
    def __init__(self, from_date: _Optional[str] = ..., to_date: _Optional[str] = ..., period: _Optional[_Union[ReportPeriod, str]] = ..., segment: _Optional[str] = ..., currency_code: _Optional[str] = ...) -> None: ...

class Results(_message.Message):
    __slots__ = ("label", "placed", "reached", "replied", "agreed", "paid", "cleared", "placed_amount", "promised", "collected", "forgiven", "adjusted", "plans_made", "plans_kept", "plans_broken", "handoffs", "stops", "agreement_duration")
    class HandoffsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    class StopsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    LABEL_FIELD_NUMBER: _ClassVar[int]
    PLACED_FIELD_NUMBER: _ClassVar[int]
    REACHED_FIELD_NUMBER: _ClassVar[int]
    REPLIED_FIELD_NUMBER: _ClassVar[int]
    AGREED_FIELD_NUMBER: _ClassVar[int]
    PAID_FIELD_NUMBER: _ClassVar[int]
    CLEARED_FIELD_NUMBER: _ClassVar[int]
    PLACED_AMOUNT_FIELD_NUMBER: _ClassVar[int]
    PROMISED_FIELD_NUMBER: _ClassVar[int]
    COLLECTED_FIELD_NUMBER: _ClassVar[int]
    FORGIVEN_FIELD_NUMBER: _ClassVar[int]
    ADJUSTED_FIELD_NUMBER: _ClassVar[int]
    PLANS_MADE_FIELD_NUMBER: _ClassVar[int]
    PLANS_KEPT_FIELD_NUMBER: _ClassVar[int]
    PLANS_BROKEN_FIELD_NUMBER: _ClassVar[int]
    HANDOFFS_FIELD_NUMBER: _ClassVar[int]
    STOPS_FIELD_NUMBER: _ClassVar[int]
    AGREEMENT_DURATION_FIELD_NUMBER: _ClassVar[int]
    label: str
    placed: int
    reached: int
    replied: int
    agreed: int
    paid: int
    cleared: int
    placed_amount: _types_pb2.Money
    promised: _types_pb2.Money
    collected: _types_pb2.Money
    forgiven: _types_pb2.Money
    adjusted: _types_pb2.Money
    plans_made: int
    plans_kept: int
    plans_broken: int
    handoffs: _containers.ScalarMap[str, int]
    stops: _containers.ScalarMap[str, int]
    agreement_duration: _duration_pb2.Duration
    def __init__(self, label: _Optional[str] = ..., placed: _Optional[int] = ..., reached: _Optional[int] = ..., replied: _Optional[int] = ..., agreed: _Optional[int] = ..., paid: _Optional[int] = ..., cleared: _Optional[int] = ..., placed_amount: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., promised: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., collected: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., forgiven: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., adjusted: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., plans_made: _Optional[int] = ..., plans_kept: _Optional[int] = ..., plans_broken: _Optional[int] = ..., handoffs: _Optional[_Mapping[str, int]] = ..., stops: _Optional[_Mapping[str, int]] = ..., agreement_duration: _Optional[_Union[_duration_pb2.Duration, _Mapping]] = ...) -> None: ...

class Comparison(_message.Message):
    __slots__ = ("measure", "usual", "other", "low", "high")
    MEASURE_FIELD_NUMBER: _ClassVar[int]
    USUAL_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    measure: str
    usual: float
    other: float
    low: float
    high: float
    def __init__(self, measure: _Optional[str] = ..., usual: _Optional[float] = ..., other: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class TrialResults(_message.Message):
    __slots__ = ("name", "other_arm", "usual_debtors", "other_debtors", "comparisons")
    NAME_FIELD_NUMBER: _ClassVar[int]
    OTHER_ARM_FIELD_NUMBER: _ClassVar[int]
    USUAL_DEBTORS_FIELD_NUMBER: _ClassVar[int]
    OTHER_DEBTORS_FIELD_NUMBER: _ClassVar[int]
    COMPARISONS_FIELD_NUMBER: _ClassVar[int]
    name: str
    other_arm: Arm
    usual_debtors: int
    other_debtors: int
    comparisons: _containers.RepeatedCompositeFieldContainer[Comparison]
    def __init__(self, name: _Optional[str] = ..., other_arm: _Optional[_Union[Arm, str]] = ..., usual_debtors: _Optional[int] = ..., other_debtors: _Optional[int] = ..., comparisons: _Optional[_Iterable[_Union[Comparison, _Mapping]]] = ...) -> None: ...

class GetReportResponse(_message.Message):
    __slots__ = ("currency_code", "other_currency_codes", "total", "periods", "segments", "channels", "stages", "missing", "time_barred", "balance", "trials", "create_time")
    CURRENCY_CODE_FIELD_NUMBER: _ClassVar[int]
    OTHER_CURRENCY_CODES_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    PERIODS_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    CHANNELS_FIELD_NUMBER: _ClassVar[int]
    STAGES_FIELD_NUMBER: _ClassVar[int]
    MISSING_FIELD_NUMBER: _ClassVar[int]
    TIME_BARRED_FIELD_NUMBER: _ClassVar[int]
    BALANCE_FIELD_NUMBER: _ClassVar[int]
    TRIALS_FIELD_NUMBER: _ClassVar[int]
    CREATE_TIME_FIELD_NUMBER: _ClassVar[int]
    currency_code: str
    other_currency_codes: _containers.RepeatedScalarFieldContainer[str]
    total: Results
    periods: _containers.RepeatedCompositeFieldContainer[Results]
    segments: _containers.RepeatedCompositeFieldContainer[Results]
    channels: _containers.RepeatedCompositeFieldContainer[Results]
    stages: _containers.RepeatedCompositeFieldContainer[StageCount]
    missing: _containers.RepeatedCompositeFieldContainer[MissingCount]
    time_barred: int
    balance: _types_pb2.Money
    trials: _containers.RepeatedCompositeFieldContainer[TrialResults]
    create_time: _timestamp_pb2.Timestamp
    def __init__(self, currency_code: _Optional[str] = ..., other_currency_codes: _Optional[_Iterable[str]] = ..., total: _Optional[_Union[Results, _Mapping]] = ..., periods: _Optional[_Iterable[_Union[Results, _Mapping]]] = ..., segments: _Optional[_Iterable[_Union[Results, _Mapping]]] = ..., channels: _Optional[_Iterable[_Union[Results, _Mapping]]] = ..., stages: _Optional[_Iterable[_Union[StageCount, _Mapping]]] = ..., missing: _Optional[_Iterable[_Union[MissingCount, _Mapping]]] = ..., time_barred: _Optional[int] = ..., balance: _Optional[_Union[_types_pb2.Money, _Mapping]] = ..., trials: _Optional[_Iterable[_Union[TrialResults, _Mapping]]] = ..., create_time: _Optional[_Union[_timestamp_pb2.Timestamp, _Mapping]] = ...) -> None: ...
