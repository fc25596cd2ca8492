# 控制台和团队通知的文字。花括号里的内容会被替换。
title: Waybill 控制台
nav.queue: 待办
nav.conversations: 对话
nav.questions: 问题
nav.overview: 概览
nav.health: 运行状况
nav.rollbacks: 回滚
nav.audit: 审计日志
nav.sop: 值班手册
language: 中文
sign_in: 登录
sign_out: 退出
name: 用户名
password: 密码
sign_in.failed: 用户名或密码不正确。
sign_in.link_used: 这个链接已使用或已过期。可用“waybill operator link”生成新链接。
sign_in.too_many: 尝试次数过多。请 15 分钟后再试，或改用登录过的浏览器。管理员也可用“waybill operator link”给您生成登录链接。
sign_in.hint: 管理员可用“waybill operator add”添加账号。
none: 无
more: 下一页
guest: 访客
guest_of_order: 订单 {id} 的访客
customer_id: 顾客 {id}
nobody: 未分配
search: 搜索
error.unavailable: 订单系统没有响应。请查看最新情况，稍后再试。
error.database: Waybill 的数据库没有响应、被锁定或已写满。请通知负责运维的同事。
error.stale: 页面已不是最新状态，因此没有执行。以下是最新情况。
error.closed: 此事项已由 {name} 关闭，因此没有执行。
error.still_working: 这个操作已经提交过，尚未结束。请先查看最新情况，再决定是否重新提交。
error.404: 没有这个页面。对话或事项可能已被删除，也可能是链接不完整。
error.not_their_order: 这位顾客没有这个订单，或尚未在本对话中验证。
error.bad_field: “{field}”无法识别，没有做任何更改。
error.bad_form: 表单缺少内容，没有做任何更改。
error.403: 您的角色无权执行此操作。
error.signed_in_again: 打开该页面后您重新登录过，因此没有执行。请返回并刷新。
error.edited: 您改动了字段，因此没有执行。请点字段旁的按钮，或把字段改回去。
error.nothing_ticked: 没有勾选任何变更，因此没有回滚。
kind.not_accepted: 方案未被接受
decide.not_accepted: 顾客拒绝了方案，或 24 小时内没有答复。可以重新发起、改按顾客原来的请求办理，或与顾客协商。
banner.writes_off: 所有变更已暂停。已确认的变更会等到恢复后再执行。
banner.undelivered: 有通知未能送达。
banner.changed: 打开本页后，情况有了变化。
banner.reload: 刷新

kind.approval: 待审批
decide.approval: 请批准、提出其他方案或拒绝。
kind.escalated: 已等待两小时
decide.escalated: 已有两小时无人处理，24 小时后将作废。
kind.waiting: 已确认但尚未执行
decide.waiting: 订单系统故障或变更已暂停。恢复后会自动继续；如可能来不及，请先拦下包裹。
kind.abandoned: 已作废的请求
decide.abandoned: 等待已超过 24 小时，不会再执行。请重新发起或关闭。
kind.unknown_outcome: 结果未知
decide.unknown_outcome: 这项变更已发往店铺，但结果不明。请到店铺系统核实，并记录它是否已生效。如果是退款，还要到支付渠道核实：即使店铺里没有记录，款项也可能已经退出。确认之前不要重复操作。
kind.mismatch: 变更结果不符
decide.mismatch: 请对照预期结果与店铺系统，并予以纠正。
kind.broken: 程序错误导致变更失败
decide.broken: 没有向店铺系统发送任何请求。请把调用链交给开发人员，然后重新发起或手工办理。
kind.failed_rollback: 回滚失败
decide.failed_rollback: 撤销没有成功，请到店铺系统纠正订单。
kind.irreversible: 无法撤销
decide.irreversible: 已向顾客发出更正通知，请与顾客协商处理。
kind.total_changed: 订单金额有变
decide.total_changed: 店铺重新计算了税费，订单金额与实付不一致。尚未扣款或退款，已告知顾客由人工处理。请在店铺系统里补收、退还或免除差额。
kind.refund_owed: 待退款
decide.refund_owed: 这笔钱尚未退回，已告知顾客由人工办理。请在对话页面发起退款；现金或银行转账请在店铺系统里处理。
kind.refund_refused: 店铺拒绝退款
decide.refund_refused: 款项没有退出，已告知顾客由人工接手。可能是支付渠道不支持退款，或金额超过了订单现在的可退金额。请先核对已退金额，再手动退还其余部分。
kind.refused: 被硬性规则拒绝
decide.refused: Waybill 无权办理。请在店铺系统处理，并告知顾客。
kind.rejected: 硬性规则拒绝了一项变更
decide.rejected: 无需处理，已向顾客说明原因。
kind.handoff: 顾客要求转人工
decide.handoff: 请接管对话。
kind.left_waiting: 顾客无人接待
decide.left_waiting: 接管这个对话的同事长时间没有回复，或账号已停用。现已交还助手。请重新接管，或关闭此事项。
kind.unassigned: 有事项失去了负责人
decide.unassigned: 有账号被删除或改为只读，其名下未关闭的事项现在无人负责。
kind.problem: 商品或包裹有问题
decide.problem: 查看顾客的描述和照片，然后发起退款或补发。
kind.return: 等待退回的商品
decide.return: 包裹到达后验收商品，并标记为已收到。
kind.instructions: 需要告知寄回方式
decide.instructions: 顾客正在等您告知如何寄回这些商品。想让 Waybill 自动告知，请在 shop.yaml 里填写“returns.instructions”。
kind.unverified: 未验证访客的请求
decide.unverified: 这是访客提出的请求。继续之前，请先核实是顾客本人。
kind.outage: 故障期间的请求
decide.outage: 请接管对话并处理顾客的请求。
kind.outage_question: 故障期间的咨询
decide.outage_question: 订单系统恢复后 Waybill 会自动答复，您也可以提前答复。
kind.token_budget: Token 预算已用完
decide.token_budget: 这个对话的 Token 已用完，现由程序答复。
kind.bad_rules: 规则文件被拒绝
decide.bad_rules: 仍在使用上一份有效规则。请修正文件并运行“waybill rules check”。
kind.bad_file: 配置文件未被采用
decide.bad_file: 仍在使用上一个正确的版本。请在下次重启前改好，并运行“waybill doctor”。
kind.alert: 告警
decide.alert: 请按处置手册操作。
kind.recovered: 已恢复
decide.recovered: 无需处理。
kind.test: 测试通知
decide.test: 这个通知渠道工作正常。
notice.subject: "[{shop}] {severity}：{name}"
notice.page: 严重
notice.warning: 警告
notice.urgent: 紧急
notice.to_do: 待办
notice.info: 通知
notice.recovered: “{name}”已恢复
alert.errors: 顾客得不到答复
alert.errors.means: 过多轮次以固定的道歉回复结束，或没有回复。
alert.retries: 重试过多
alert.retries.means: 很多轮次需要重试，某个依赖已接近故障。
alert.degradation: 答复降级
alert.degradation.means: 有依赖出现故障，顾客得到的答复较简略或较旧。
alert.slow-turns: 回复缓慢
alert.slow-turns.means: 超过二十分之一的回复慢于目标。
alert.token-cost: Token 成本激增
alert.token-cost.means: 最近一天的 Token 成本远高于前一天。
alert.tool-failures: 工具故障
alert.tool-failures.means: 这个工具的调用失败过多。
alert.validation-failures: 校验失败过多
alert.validation-failures.means: 服务商的数据、模型的输出或变更频繁通不过校验。
alert.checker-failing: 回复检查模型故障
alert.checker-failing.means: 它给不出有效结论，顾客只会看到由代码生成的句子。
alert.pauses: 待审批的变更过多
alert.pauses.means: 暂停的变更太多，人工难以仔细审核。
alert.takeovers: 人工接管过多
alert.takeovers.means: 人工接管的对话比例异常偏高。
alert.rollbacks: 回滚过多
alert.rollbacks.means: 被撤销的变更比例异常偏高。
alert.slow-approvals: 审批缓慢
alert.slow-approvals.means: 顾客等待审批的时间过长。
alert.breaker-open: 已熔断
alert.breaker-open.means: 对它的调用持续失败，Waybill 已停止调用，直到探测通过。
alert.redis-down: Redis 不可用
alert.redis-down.means: Redis 没有响应，顾客不受影响。
alert.database-down: 数据库不可用
alert.database-down.means: 无法保存任何数据，顾客得不到答复。
alert.unknown-outcome: 结果未知
alert.unknown-outcome.means: 有变更已发往店铺，但不知道是否生效。
alert.failed-rollback: 回滚失败
alert.failed-rollback.means: 有撤销没有成功，订单可能有误。
level.primary: 主模型
level.backup: 备用模型
level.faq: 仅帮助文章
level.self_service: 程序答复（不用模型）
level.canned: 固定回复
level.human: 转给人工
level.background: 后续处理

queue.all: 待处理
queue.mine: 我的
queue.returns: 退换货
queue.no_returns: 没有等待退回的商品。
queue.empty: 没有需要人工处理的事项。
queue.urgent: 紧急
queue.has_a_note: 有备注
queue.with_people: 人工接待中
assignee: 负责人
assigned_to: 由 {name} 负责
unassigned: 未分配
closed: 已关闭
item.closed: "{reference} 已关闭。"
item.earlier: 事项 {reference}
item.outcome: 此事项已关闭。这项变更现在的状态是“{state}”。
item.draft: 这是草稿。批准之前，顾客不会看到任何内容。
item.order_changed: 上次检查之后，订单有了变化。上方是最新情况；下方的数字是此前的，继续时会重新检查。
item.suggested: 已向顾客提出以下方案，尚未答复：{what}
item.details: 规则、步骤与调用链
item.roll_back: 回滚这个对话之前的变更
order.placed: "{day}下单"
order.delivered: "{day}送达"
order.parcel: 包裹
assign: 分配
notes: 内部备注
note.add: 添加备注
closed_by: 已由 {name} 关闭
asked: 请求内容
suggested: 客服提出的方案
contact: 联系方式
why.because: 停下的原因：{causes}。
why.forbidden: 任何人都不能这样操作，因为{causes}。
why.moves_money: 它涉及资金
why.no_undo: 它无法撤销
why.already_shipped: 订单已发货
why.order_closed: 订单已取消
why.refund_limit: 订单的退款总额会超过上限
why.no_limit_for_currency: 该币种没有设置退款上限
why.return_window: 商品已送达 {days} 天，超过了退换期限
why.total_may_change: 店铺会重新计算税费，订单金额可能变化
why.free_replacement: 需要免费寄出商品
why.low_confidence: 助手不确定顾客的意思
why.failures_in_a_row: 这位顾客最近三次变更都失败了
why.rest_of_request_failed: 同时提出的另一项变更失败了
why.further_refund: 订单已有退款或办理中的退货
why.already_replaced: 此前已免费补发过
why.imported_order: 订单是导入的副本，需要人工到店铺系统办理
why.payment_not_known: 不确定订单是否已付款
why.no_deleting: 它会删除数据
why.status_transition: 处于当前状态的订单不能这样变更
why.too_many_records: 它改动了未指明的记录
why.own_rule: 店铺规则“{rule}”要求：{expected}
why.own_rule_alone: 触发了店铺规则“{rule}”
rule: 规则
condition: 条件
actual: 实际值
expected: 期望
intended: 预期结果
read_back: 店铺系统里的值
steps: 步骤
payment_not_known: 付款情况未知。导入的文件没有说明这笔订单是否已付款，可能是货到付款。退款前请先核实。
earlier_refunds: 此订单之前的退款
decision: 处理决定
before: 之前
after: 之后
field: 字段
fault: 是否存在问题？
fault.none: 没有，暂停是合理的
fault.rule: 规则有问题
fault.agent: 助手有问题
do.only_refund: 退款 {amount}
do.with_refund: "{what}并退款 {amount}"
do.with_payment: "{what}并收取 {amount}"
do.cancel_order: 取消订单
do.request_refund: 批准退款
do.refund_items: 批准退款
do.change_address: 修改地址
do.change_account_address: 修改地址
do.change_items: 更换商品
do.change_payment: 更换支付方式
do.return_items: 批准退货
do.exchange_items: 批准换货
do.remove_items: 去掉商品
do.reship_items: 补发
do.receive_return: 完成退换货
do.close_return: 关闭退换货
do.other: 执行变更
choice.continue.token_budget: 增加 Token 预算
choice.continue_imported: 我已在店铺系统办理
choice.edit: 改为提出这个方案
choice.edit.draft: 修改草稿
choice.edit.unverified: 已核实本人，提出这个方案
choice.abort: 拒绝请求
choice.abort.draft: 放弃草稿
choice.abort.waiting: 取消这项变更
choice.handled: 已另行处理，关闭
choice.afresh.unverified: 已核实本人，去复核
choice.afresh: 重新发起
choice.original: 批准原来的请求
choice.went_through: 已生效
choice.did_not_go_through: 未生效
choice.roll_back: 回滚
does.continue: 再检查一次，然后执行变更。
does.continue.token_budget: 这个对话将获得新的 Token 预算。
does.continue_imported: 这是导入的订单副本。请先在店铺系统办理，之后顾客会收到已完成的通知。
does.edit: 先询问顾客是否接受这个方案。
does.edit.draft: 修改后再次复核，顾客仍然看不到。
does.edit.unverified: 仅在已核实是顾客本人时使用。对方接受后，可能不再复核就直接执行。
does.abort: 不执行这项变更，并通知顾客。店铺系统不会有任何变化。
does.abort.draft: 店铺系统不会有任何变化，也不会通知顾客。
does.handled: 您已在 Waybill 之外处理。店铺系统不会有任何变化。
does.handled.handoff: 顾客会被告知已处理完毕。如果对话已被接管，会交还助手。
does.handled.return: 此事项会从列表消失，但店铺里的退换货仍然有效。如果商品不再寄回，请改点“不再退回”。
does.handled.unknown_outcome: 仅在以上两种情况都不符合时使用。顾客会被告知客服已另行处理，这项变更不记为已办理。
does.afresh: 按今天的数据重新检查同一请求，然后回到这里复核。如果与顾客同意的内容不再相同，会先请顾客确认。
does.afresh.not_accepted: 再次以卡片形式向顾客提出这个方案。顾客确认之前不会有任何改动。
does.original: 按最新数据检查顾客最初的请求，然后执行。
does.went_through: 记为已办理，顾客会收到回执。不会向店铺系统发送任何请求。
does.went_through.mismatch: 仅当变更现已按请求生效时使用。记为已办理，顾客会收到回执。
does.did_not_go_through: 记为失败，并告知顾客订单没有改动，顾客可以重新提出。如果店铺系统此时不可用，恢复之前以你的判断为准。
does.did_not_go_through.undo: 撤销记为失败，原来的变更仍然有效。
does.roll_back: 从最新一项开始撤销勾选的变更。仍在等待的变更会被中止。
cannot_undo: 无法撤销。如果勾选，顾客会收到更正通知。
undo.because: 无法撤销：{causes}。
undo.void: 订单之后又被改过，撤销会覆盖那次改动。
undo.failed: 店铺系统没有执行撤销。
undo.stuck: 店铺系统接受了撤销，但订单与预期不符。
undo.gone: 订单已不存在，或已不属于这位顾客。
undo.unchecked: 订单系统没有响应，无法确定能否撤销。
history.undo: 已撤销
history.undo.asked: 未撤销
history.redo: 已恢复
history.redo.asked: 未恢复
history.make_again: 恢复这项变更
stays: 无法收回
record.status: 状态
record.address: 地址
record.items: 商品
record.total: 总额
record.refunded: 已退款
record.refundable: 可退余额
record.paid_with: 支付方式
record.returns: 退换货
record.replacements: 寄出
return.open: 等待退回
return.received: 已收到
return.kept: 已退款，无需寄回
problem.damaged: 破损或质量问题
problem.wrong: 发错货
problem.missing: 漏发
problem.lost: 未收到
after_sales.order: 订单 {id}
after_sales.exchange: 换货
after_sales.receive_return: 已收到商品
after_sales.close_return: 不再退回
after_sales.none_open: 这个订单没有办理中的退换货。
after_sales.of: "{item}（共 {most} 件）"
after_sales.refund_items: 退款
after_sales.reship_items: 补发
after_sales.as_reported: 按顾客上报的商品：
after_sales.by_hand: 这家店铺不支持在这里办理。请在店铺系统里处理，告知顾客，再关闭此事项。
after_sales.review: 在下一页批准后才会执行。
after_sales.waiting: 等待批准：{title}
after_sales.instructions: 寄回方式
after_sales.send: 发送并关闭
error.no_units: 请至少为一件商品填写数量。
record.cancel_reason: 原因
record.items_changed: 商品已更换

conversation: 对话
conversation.open: 打开对话
conversation.find: 查找对话
conversation.search: 订单号、邮箱、电话、运单号、顾客编号或关键词
conversation.none: 没有匹配的对话。只在聊天里提到过的内容，可搜索最近 90 天。
summary: 摘要
summary.asked: 咨询内容
orders: 订单
orders.unavailable: 订单系统没有响应。
photos: 照片
changes: 变更
take_over: 接管
take_over_from: 从 {name} 手中接管
held_until: 如果 {name} 在 {time} 之前没有回复，对话会交还助手并回到待办。
taken_by: "{name} 接待中"
with_agent: 助手接待中
message: 发给顾客的消息
message.hint: 按 Ctrl+Enter 发送。
saved_replies: 常用回复
send: 发送
hand_back: 交还助手
hand_back.note: 给助手的备注（顾客看不到）
hand_back.unanswered: 顾客的最后一条消息还没有回复。交还后其工单会关闭，助手只回答之后的新消息。
pause: 暂停其变更
resume: 恢复其变更
paused: 变更已暂停
start: 发起变更
start.review: 复核
start.private: 在下一页批准之前，顾客不会看到任何内容。如果需要向顾客收款，则会立即征求顾客同意。
start.json: JSON 格式
stopped: 未向顾客显示
stopped.unsupported: 检查模型找不到“{words}”的依据。
stopped.unknown_number: 查询结果里没有这个订单号或运单号：{words}。
stopped.unchecked: 其中有模型自己写的话，而这类文字已被关闭，或检查模型已停用。
stopped.no_verdict: 检查模型没有给出有效的结论（{words}）。
stopped.language: 没有使用顾客的语言。
stopped.unknown_line: 用了不存在的句子编号：{words}。
stopped.call_as_text: 其中有代码、标记或工具名。
stopped.too_long: 内容过长。
stopped.empty: 没有文字内容。
stopped.link: 其中有不属于店铺的链接：{words}
stopped.misplaced_line: 把代码生成的句子放进了自己的句子中间。
role.customer: 顾客
role.agent: 助手
role.operator: 客服
role.note: 给助手的备注
trace: 调用链
trace.open: 调用链
trace.none: 没有这条调用链。调用链只保留 30 天。
undo_of: 撤销：{what}
export_scenario: 导出为测试场景
questions.title: 没有答好的问题
questions.about: 最近 {days} 天的问题，按次数排序。写一篇帮助文章，或把顾客的说法加到文章的“关键词”一行，就能回答。
questions.nothing: 未找到：{count}
questions.thumbs_down: 点踩：{count}
questions.now: 现在会找到：{title}
questions.none: 没有未回答的问题，也没有被点踩的回复。

rollbacks.bulk: 回滚某个工具的全部变更
rollbacks.tool: 工具
rollbacks.since: 起始时间
rollbacks.preview: 预览
rollbacks.confirm: 回滚这些变更
rollbacks.none: 这个工具在此之后没有做过变更。
rollbacks.limit: 您一次最多可回滚 {most} 项变更，更多请找管理员。
rollback.some: "{all} 项中已撤销 {undone} 项"
rollback.nothing: 没有撤销任何变更
rollbacks.pausing: 在“运行状况”页暂停所有变更后，回滚会在十项之内停下。
rollbacks.earlier: 以往的回滚
rollback: 回滚
rollback.running: 进行中
rollback.consistent: 已完成，店铺数据与预期一致
rollback.inconsistent: 有事项需要人工处理
rollback.redo: 恢复这些变更
outcome.to_do: 待处理
outcome.undone: 已撤销
outcome.failed: 未撤销
outcome.handled: 已另行处理
outcome.skipped: 此前已撤销
outcome.irreversible: 无法撤销，已发更正通知

health.database: 数据库无法写入（{problem}），顾客得不到答复。
health.redis: 最近一分钟内 Redis 响应过慢或不可用。顾客仍会得到回复。
health.unlisted_proxy: 有请求经 {address} 转发。如果这是您的代理，请把它加入 WAYBILL_TRUSTED_PROXIES，并让它发送 X-Forwarded-For。在此之前，所有访客共用一份限额。
health.first_five: 最初五分钟
health.broken: 正在故障：{names}。
health.alerts: 告警
health.no_alert: 没有正在触发的告警。
health.calming: “{name}”已不再触发，尚未确认恢复。
health.dependencies: 模型、服务商与工具
health.healthy: 正常
health.idle: 近期没有调用
health.unsteady: 部分调用失败
health.failing: 故障中
health.open: 故障中：已熔断
health.open.means: 顾客不会再等它。探测通过后会自动恢复。
health.off: 已手动关闭
health.calls: 最近 15 分钟 {calls} 次调用，{failed} 次失败。
health.last_failure: 最近一次失败在 {time}：
health.checker: 回复检查（{name}）
health.trusted: 未停用
health.trusted.means: 模型自己写的话经它检查通过后才会显示。
health.shut_out: 已停用
health.shut_out.means: 它出了错，或已被手动关闭。在它通过探测之前，顾客只会看到由代码生成的句子。
health.lines_only: 不需要回复检查。WAYBILL_OWN_WORDS 为 never，顾客只会看到由代码生成的句子。
health.failed_turns: 最近出错的轮次
health.no_failed_turn: 最近一天没有。
health.rollback_running: 有回滚正在进行。
health.queue: 未关闭事项：{count}
health.month: 30 天可用率：{available}
health.runbook: 处置手册
health.switches: 开关
health.no_switch: 没有设置任何开关。
health.until: 至 {time}
health.turn_on: 开启
health.turn_off: 关闭
health.reset: 恢复
health.set: 设置
health.level: 允许的最高级别
health.for: 持续
health.half_an_hour: 30 分钟
health.four_hours: 4 小时
health.model: 模型
health.concurrency: 并发调用数
health.admins_only: 只有管理员可以设置开关。
health.until_reset: 直到手动恢复
health.pause_writes: 暂停所有变更
health.tool: 某个工具
health.interrupt: 中断进行中的轮次
health.notifications: 通知
health.no_channel: 没有配置通知渠道，暂停时不会有人知道。
health.delivered: 已送达
health.retrying: 重试中
health.gave_up: 未送达
health.queued: 排队中

audit.time: 时间
audit.task: 任务
audit.step: 步骤
audit.actor: 操作者
audit.detail: 动作、输入与输出
audit.verdict: 规则结论
audit.duration: 耗时
audit.export: 导出 CSV

overview.period: 最近 14 天（UTC）
overview.alone: 无需人工即结束
overview.alone.how: 本期有消息的 {count} 个对话中，至今未被接管、也没有产生待办的比例。顾客中途放弃的也算在内。
overview.wait: 人工首次回复用时
overview.wait.how: 从要求转人工到客服第一条消息的中位数，含非工作时间。已回复 {answered} 个；另有 {others} 个未在对话中回复，不计入。
overview.cost: 每个对话的成本
overview.cost.how: 全部模型 Token 按设置中的单价（及其币种）计价，除以新开始的对话数。不含人工成本。
overview.cost.no_prices: 全部模型 Token 除以新开始的对话数。设置模型单价后可显示金额。
overview.tokens: "{count} Token"
overview.helpful.how: 被评价的 {count} 条回复中，点赞的比例。
overview.takeover.how: 本期有消息的对话中，被人工接管的比例。
overview.topics: 顾客为什么来咨询
overview.topics.how: 按 Waybill 对顾客消息的理解统计对话数。涉及两个主题的对话，两边各计一次。
topic.track_order: 查物流
topic.list_orders: 查订单
topic.cancel_order: 取消订单
topic.change_address: 改地址
topic.other_change: 其他变更
topic.return_or_exchange: 退换货
topic.refund_status: 查退款
topic.request_refund: 申请退款
topic.delivery_problem: 商品或包裹问题
topic.policy_question: 店铺相关问题
topic.human: 转人工
topic.other: 其他
overview.objective: "最近 30 天，目标 {target}"
overview.available: 可用率
overview.budget_left: 剩余错误预算
overview.fully_served: 完整服务率
overview.available.how: 得到答复或至少建了工单的消息比例。
overview.budget_left.how: 目标允许的未答复额度中，还剩多少。
overview.fully_served.how: 答复过程中没有任何故障的消息比例。
overview.levels: 各级别的回复
overview.takeover: 人工接管的对话
overview.rules: 最常触发暂停的规则
overview.ratings: 顾客评价
overview.helpful: 有帮助
overview.unhelpful: 没帮助
overview.faults: 关闭时认定的问题
overview.no_data: 暂无数据。

state.proposed: 等待顾客确认
severity.hard: 硬性
severity.soft: 软性
severity.warning: 警告
health.retries: 某个工具的重试
kind.update: 给顾客的邮件
kind.code: 验证码邮件
tool.cancel_order: 取消订单
tool.request_refund: 退款
tool.change_payment: 更换支付方式
tool.change_address: 修改收货地址
tool.change_account_address: 修改默认地址
tool.change_items: 更换商品
tool.return_items: 退货
tool.exchange_items: 换货
tool.remove_items: 去掉商品
tool.refund_items: 商品退款（无需寄回）
tool.reship_items: 补发
tool.receive_return: 退换货验收
tool.close_return: 关闭退换货
input.order_id: 订单号
input.amount: 金额
input.reason: 原因
input.name: 收件人
input.line1: 详细地址
input.line2: 楼栋、门牌号
input.city: 城市
input.region: 省份
input.postcode: 邮编
input.country: 国家或地区
input.payment_method: 支付方式
input.new_item: 换成
input.faulty: 质量问题，免退货费用
input.true: 是
input.false: 否
input.contact: 联系方式
input.company: 公司
input.phone: 电话
step.proposed: 已提出
step.waiting: 等待执行
step.checking: 检查中
step.paused: 已暂停
step.executing: 已发往店铺
step.done: 已完成
step.rejected: 已拒绝
step.declined: 顾客放弃
step.expired: 已过期
step.void: 已失效
step.failed: 失败
step.unknown: 结果未知
step.stuck: 结果不符
step.aborted: 已中止
step.replaced: 已被取代
step.abandoned: 已作废
step.unverified: 访客请求已转交人工
step.handled: 已另行处理
step.rolled_back: 已回滚
step.closed: 事项关闭
step.assigned: 已分配
step.takeover: 已接管
step.wrote: 回复顾客
step.handed_back: 已交还
step.moved_on: 接管已自动结束
step.forgot: 已删除顾客数据
step.resumed: 已恢复
step.rollback: 开始回滚
step.switch: 开关
step.account: 账号
step.signed_in: 登录

# Email and Chatwoot
channel.email: 邮件
channel.chatwoot: Chatwoot
channel.email.means: 邮件的发件人可以伪造。回复只会发往这个地址，更改须通过邮件里的链接确认后才生效。
channel.chatwoot.means: 这个对话在 Chatwoot 中处于打开状态时，助手不会发言。在那里把它设为待处理（pending）即可交还。
kind.mail: 待人工处理的邮件
decide.mail: 助手无法处理这封邮件。邮件原文仍在邮箱里。
mail.robot: 它来自自动程序、邮件列表或店铺自己的地址，或者是退信。
mail.unreadable: 无法读取它的发件人或正文。
mail.too_long: 它太长，助手无法处理。
mail.too_many: 这个地址来信过于频繁，或反复发送相同的内容。
mail.for_another: 它是代别人发送的，例如来自联系表单。请在邮件程序里回复 Reply-To 地址，因为在这里回复只会发给发件人。
mail.no_orders: 它与订单有关，但助手没有在这个地址名下找到订单。它可能来自供应商，或来自顾客的另一个邮箱。
mail.no_request: 它看起来不是售后请求。
kind.undelivered: 回复未送达
decide.undelivered: 有一条回复没有送达顾客。请阅读对话，并用其他方式联系顾客。
note.proven: "顾客提供了订单 {id} 的邮箱或电话。Chatwoot 的联系人资料不能证明身份。"
note.unproven: 顾客尚未验证任何订单。Chatwoot 的联系人资料不能证明身份。
note.hand_back: 把对话设为待处理（pending）即可交还给 Waybill。
