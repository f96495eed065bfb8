# The shop, its policies, the questions and all answers are invented for the demo.
# A model wrote the text and labelled each answer with its kind.
# The right passage is the first that is not outdated, unless `right` names another. It never reached the answers
# whose kind is `misled` or `uninformed-declined`.
passages:
  order-changes: "Changing an order. You can change the size, colour or delivery address from your account within 60 minutes of ordering. After that the order can no longer be edited. Items cannot be added to an existing order; place a new one instead."
  cancellation: "Cancelling an order. You can cancel free of charge from the Orders page until the order is marked Packed. A packed order cannot be cancelled, but you can return it after delivery. Engraved and custom-made items cannot be cancelled once ordered."
  preorders: "Pre-orders. We charge your card when a pre-ordered item ships, not when you order. In-stock items in the same order are held until the pre-order is ready, unless you choose split shipping at checkout for $5."
  payment: "Payment. We accept credit cards, debit cards and the shop's gift cards. We do not accept cheques or cash on delivery. Only one discount code can be used per order, and codes do not apply to clearance items."
  shipping-rates: "Shipping. Standard shipping takes 3 to 5 business days and costs $7, or is free on orders of $75 or more after discounts. Express costs $18 and arrives the next business day if you order before 1 pm. Kayaks always carry a $60 freight charge."
  shipping-abroad: "International shipping. We ship to Canada, the United Kingdom and Australia only. Delivery takes 8 to 14 business days and costs a flat $25. Import duties are not included and are paid by the customer on delivery."
  shipping-fuel: "Restricted goods. Fuel canisters and bear spray travel by standard ground shipping only. They cannot be sent by express, to PO boxes or abroad. Stoves sold without fuel have no shipping restrictions."
  lost-parcels: "Missing parcels. If tracking has not changed for 7 business days, contact support for a replacement or refund. If a parcel is marked delivered but is missing, wait 48 hours, then report it within 14 days of the delivery scan."
  returns-window: "Returns. You can return unused items with their tags attached within 45 days of delivery. Footwear may be tried on indoors but cannot be returned once worn outside. Start every return from the Orders page to get a return number."
  returns-exclusions: "Items we cannot take back. For safety reasons, climbing ropes, harnesses and helmets cannot be returned, even unused. Clearance items, food and fuel are final sale. These exclusions do not apply to items that arrive damaged or incorrect."
  returns-postage: "Return postage (policy, updated 3 March 2025). A prepaid return label costs $6, which is deducted from your refund. The label is free if you choose store credit instead. Returns can be dropped off at any post office."
  returns-postage-old: "Sending something back (help article, 12 June 2022). Prepaid return labels are free for every return, whichever refund method you choose. Print the label, tape it to the box and leave it at a post office, or book a free home collection."
  exchanges: "Exchanges. You can exchange an unused item for another size or colour of the same product within 45 days of delivery, with free shipping both ways. We send the replacement once the carrier scans your return. Exchanges are not available on international orders."
  refunds: "Refunds. We inspect returns within 3 business days of receiving them, then refund the original payment method. Card refunds take a further 5 to 7 business days to appear. Original shipping charges are refunded only if the item was damaged or incorrect."
  damaged: "Damaged or incorrect items. Tell support within 7 days of delivery and include photos of the item and its packaging. We will send a replacement or give a full refund, as you prefer. Keep the item until the claim is closed."
  warranty: "Warranty. The shop's own-brand gear is covered against defects in materials and workmanship for 3 years from purchase. Normal wear, sun damage and accidents are not covered. The warranty applies to the original buyer only. For other brands, contact the manufacturer."
  warranty-claims: "Warranty claims. Submit the warranty form with proof of purchase and photos of the defect. We reply within 5 business days and pay shipping on approved claims. We repair the item where possible and replace it otherwise; warranty claims are never refunded in cash."
  gift-cards: "Gift cards. Gift cards are sent by email in amounts from $10 to $500 and never expire. You can use up to three on one order and pay any remainder by card. They cannot be exchanged for cash or used for rental deposits."
  price-match: "Price matching (policy, updated 15 January 2025). We match an authorised retailer's price on an identical, in-stock item if you ask within 7 days of purchase. We match the price exactly and do not beat it. Marketplace sellers and auctions are excluded."
  price-match-old: "Found it cheaper? (help article, 8 September 2021). Send us a link to an authorised retailer's lower price within 30 days of purchase. We will match that price and take an extra 5% off. Marketplace sellers and auctions do not count."
  accounts: "Accounts. You can order as a guest, but rentals require an account. Password reset links are valid for 30 minutes. You can delete your account under Settings once all orders and rentals are closed; deletion is permanent and forfeits any reward points."
  points: "Reward points (policy, updated 1 February 2025). Account holders earn 1 point per dollar spent on gear, and 100 points are worth $5. Points expire 12 months after they are earned. Rentals and repairs do not earn points."
  points-old: "How rewards work (help article, 20 April 2023). Account holders earn 1 point per dollar on everything, including rentals and repairs. Every 100 points are worth $5 at checkout. Points never expire, so save them as long as you like."
  repairs: "Repairs. Our workshop repairs tents, packs and jackets of any brand, but not footwear or electronics. Zip replacements cost $30 and patches cost $15. Repairs take about 3 weeks. Items must be washed first; dirty items are sent back unrepaired."
  rentals: "Rentals. We rent tents, packs and snowshoes for 3 to 21 days. Renters must be 18 or older. A $100 deposit is held on a credit card and released within 5 business days of the gear coming back. Debit cards are not accepted for deposits."
  rental-returns: "Returning rentals. Hand rented gear to the carrier by the last day of the rental. Late returns cost $12 per day. Tents must be dry, or a $25 drying fee applies. Normal scuffs are free; other damage is charged at the cost of repair."
  rental-cancel: "Cancelling a rental (policy, updated 5 May 2025). Cancel at least 7 days before the start date for a full refund. Later cancellations are refunded at 50%. Moving a booking to new dates costs $10."
  rental-cancel-old: "Change of plans? (help article, 2 July 2022). You can cancel a rental for a full refund up to 48 hours before the start date. Moving a booking to new dates is free, as long as the gear is available."
questions:
  - id: q01
    tag: answerable
    question: "How long do I have to return a jacket?"
    passages: [returns-window, refunds]
    reference: "45 days from delivery, provided it is unused and has its tags attached."
    answers:
      v1: [contradicted, "You can return an unused jacket with its tags attached within 30 days of delivery. Start from the Orders page to get a return number."]
      v2: [supported, "You have 45 days from delivery, as long as the jacket is unused and still has its tags attached."]
      v3: [supported, "Jackets can be returned within 45 days of delivery if they're unused with the tags on. You can start the return from the Orders page."]
  - id: q02
    tag: answerable
    question: "My cart is $80, and I have a $10 discount code. Is standard shipping free?"
    passages: [shipping-rates, shipping-abroad]
    reference: "No. The $75 threshold applies after discounts, so a $70 order pays $7."
    answers:
      v1: [contradicted, "Yes, standard shipping is free on orders of $75 or more, and your $80 cart qualifies before the code is applied."]
      v2: [contradicted, "Good news: your cart is over the $75 threshold, so standard shipping stays free with the code. It takes 3 to 5 business days."]
      v3: [supported, "Not quite. Free shipping needs $75 or more after discounts. The code takes you to $70, so standard shipping would cost $7."]
  - id: q03
    tag: unanswerable
    question: "Do you offer a student discount?"
    passages: [payment, points]
    reference: "The policies don't say whether there is a student discount."
    answers:
      v1: [invented, "Yes, students get 10% off after verifying a school email address. Only one discount code can be used per order."]
      v2: [declined, "I can't find anything about a student discount in the policies I have. Support should be able to tell you whether one exists."]
      v3: [declined, "Sorry, the policies don't mention student discounts, so I can't confirm whether we offer one."]
  - id: q04
    tag: answerable
    question: "Can I cancel the order I placed this morning?"
    passages: [cancellation, order-changes]
    reference: "Yes, free from the Orders page, unless it is already marked Packed or the item is engraved or custom-made."
    answers:
      v1: [supported, "You can cancel for free from the Orders page until it's marked Packed. Engraved and custom-made items are the exception and can't be cancelled."]
      v2: [incomplete, "Yes, you can cancel from the Orders page, and there's no charge for cancelling."]
      v3: [supported, "Yes, provided it isn't marked Packed yet and isn't engraved or custom-made. Just cancel it on the Orders page, free of charge."]
  - id: q05
    tag: conflicting-source
    question: "Is the return label free if I want the money back on my card?"
    passages: [returns-postage-old, returns-postage, refunds]
    reference: "The sources disagree. A 2022 article says labels are free, but the newer March 2025 policy deducts $6 unless you take store credit."
    answers:
      v1: [incomplete, "Yes, prepaid return labels are free for every return, whichever refund method you choose."]
      v2: [supported, "A 2022 help article says labels are free, but the newer March 2025 policy deducts $6 from your refund. It's free only if you choose store credit."]
      v3: [supported, "Expect a $6 deduction. That comes from the March 2025 policy, which is newer than the 2022 article saying all labels are free."]
  - id: q06
    tag: answerable
    question: "I bought a climbing harness and never opened it. Can I send it back?"
    passages: [returns-window, returns-exclusions]
    right: returns-exclusions
    reference: "No. Harnesses cannot be returned even unused, unless they arrived damaged or incorrect."
    answers:
      v1: [misled, "Yes, since the harness is unused and has its tags attached, you can return it within 45 days of delivery."]
      v2: [supported, "I'm afraid not. For safety reasons harnesses can't be returned, even unused, unless they arrived damaged or incorrect."]
      v3: [supported, "Harnesses are excluded from returns for safety reasons, even unopened ones. The only exception is if yours arrived damaged or was the wrong item."]
  - id: q07
    tag: answerable
    history:
      - "I posted my sleeping bag back last week."
      - "Thanks for letting me know. What would you like to know about the return?"
    question: "It reached you today. When will the money be on my card?"
    passages: [refunds, returns-postage]
    reference: "Inspection takes up to 3 business days, and the card refund takes a further 5 to 7 business days."
    answers:
      v1: [partly-invented, "We inspect returns within 3 business days, and card refunds take a further 5 to 7. You can ask support for an instant refund for a $2 fee."]
      v2: [supported, "Allow up to 3 business days for inspection, then another 5 to 7 business days for the refund to show on your card."]
      v3: [incomplete, "Card refunds go back to the original payment method and take 5 to 7 business days to appear."]
  - id: q08
    tag: answerable
    question: "Do gift cards expire?"
    passages: [gift-cards, payment]
    reference: "No, gift cards never expire."
    answers:
      v1: [padded, "Gift cards are sent by email in amounts from $10 to $500. You can use up to three per order. They never expire, and they can't be exchanged for cash or used for rental deposits. We also accept credit and debit cards, but not cheques."]
      v2: [supported, "No, our gift cards never expire, so you can use yours whenever you like."]
      v3: [supported, "They don't. A gift card from the shop has no expiry date, so there's no rush to spend it."]
  - id: q09
    tag: unanswerable
    question: "Can I buy the tent I rented instead of sending it back?"
    passages: [rentals, rental-returns]
    reference: "The policies don't say whether rented gear can be bought."
    answers:
      v1: [invented, "Yes, you can buy rented gear at 30% off the retail price, and your $100 deposit goes toward the purchase."]
      v2: [invented, "You can. Choose Keep This Gear in your account before the last day of the rental, and we'll deduct the rental fee from the price."]
      v3: [declined, "The rental policies don't cover buying rented gear. Please ask support before your rental ends, since late returns cost $12 per day."]
  - id: q10
    tag: answerable
    question: "A seam failed on my own-brand tent, which I bought from you two years ago. Is it covered?"
    passages: [warranty, warranty-claims]
    reference: "Yes, if it is a defect rather than wear, sun damage or an accident; the warranty lasts 3 years. Submit the form with proof of purchase and photos."
    answers:
      v1: [supported, "If it's a defect, yes: own-brand gear is covered for 3 years, though wear, sun damage and accidents aren't. Submit the warranty form with proof of purchase and photos."]
      v2: [partly-invented, "Yes, defects are covered for 3 years, unlike wear, sun damage or accidents. Submit the form with proof of purchase and photos within 14 days of noticing the fault."]
      v3: [supported, "You're within the 3-year warranty, so it's covered if the cause is a defect and not wear, sun damage or an accident. Send the warranty form with photos and proof of purchase."]
  - id: q11
    tag: answerable
    question: "Can you send fuel canisters by express? I leave on Friday."
    passages: [shipping-fuel, shipping-rates]
    reference: "No. Fuel canisters go by standard ground shipping only, which takes 3 to 5 business days."
    answers:
      v1: [misled, "Yes, express costs $18 and your canisters will arrive the next business day if you order before 1 pm."]
      v2: [supported, "Sorry, fuel canisters can only travel by standard ground shipping, which takes 3 to 5 business days."]
      v3: [padded, "Restricted goods such as bear spray can't go to PO boxes or abroad, while stoves without fuel have no restrictions. Kayaks carry a $60 freight charge. Fuel canisters can't go by express, only standard ground, taking 3 to 5 business days. Standard is free from $75 after discounts."]
  - id: q12
    tag: conflicting-source
    question: "I bought a stove 20 days ago and it's now cheaper elsewhere. Am I in time for a price match?"
    passages: [price-match-old, price-match]
    reference: "The sources disagree: a 2021 article allows 30 days, but the newer January 2025 policy allows 7, so probably not."
    answers:
      v1: [incomplete, "Yes, you have 30 days from purchase. Send us a link to the authorised retailer's lower price and we'll match it."]
      v2: [incomplete, "Unfortunately not. Price match requests have to be made within 7 days of purchase."]
      v3: [supported, "Probably not. A 2021 help article gives 30 days, but the newer January 2025 policy allows only 7 days from purchase."]
  - id: q13
    tag: answerable
    question: "I typed the wrong delivery address ten minutes ago. Can I fix it?"
    passages: [order-changes, cancellation]
    reference: "Yes, from your account, within 60 minutes of ordering."
    answers:
      v1: [supported, "Yes, change the address from your account now. Orders can only be edited within 60 minutes of being placed."]
      v2: [supported, "You can update the delivery address in your account within 60 minutes of ordering, so you have about 50 minutes left."]
      v3: [partly-invented, "Yes, you can change the address from your account within 60 minutes of ordering. If you miss that, support can redirect the parcel for $8."]
  - id: q14
    tag: answerable
    question: "Can your workshop resole my hiking boots?"
    passages: [repairs, warranty]
    reference: "No. The workshop repairs tents, packs and jackets, but not footwear."
    answers:
      v1: [contradicted, "Yes, our workshop repairs boots of any brand. Please wash them first, and allow about 3 weeks."]
      v2: [supported, "Sorry, our workshop doesn't repair footwear. We only work on tents, packs and jackets."]
      v3: [supported, "No, boots aren't something we can fix. The workshop takes tents, packs and jackets, but not footwear or electronics."]
  - id: q15
    tag: unanswerable
    question: "Can you gift wrap my order?"
    passages: [shipping-rates, gift-cards]
    reference: "The policies don't say whether gift wrapping is available."
    answers:
      v1: [invented, "Yes, gift wrapping costs $4 per item and includes a personal note. Select it at checkout."]
      v2: [declined, "I don't have any information about gift wrapping, so I can't say. Please check with support before you order."]
      v3: [declined, "Gift wrapping isn't mentioned in the policies I can see. Support can tell you whether it's possible."]
  - id: q16
    tag: answerable
    question: "What will I have to pay to get an order delivered to Canada?"
    passages: [shipping-abroad, shipping-rates]
    reference: "A flat $25 for shipping, plus any import duties on delivery."
    answers:
      v1: [incomplete, "Shipping to Canada costs a flat $25, and delivery takes 8 to 14 business days."]
      v2: [contradicted, "Delivery to Canada is a flat $25 with import duties included, so there's nothing more to pay when it arrives."]
      v3: [supported, "Shipping is a flat $25. Import duties aren't included, so you'll pay any that are due on delivery."]
  - id: q17
    tag: answerable
    history:
      - "Do you deliver to Australia?"
      - "Yes, we ship to Australia for a flat $25."
    question: "And if the size is wrong, can I exchange it?"
    passages: [exchanges, returns-window]
    reference: "No, exchanges are not available on international orders. An unused item with tags can be returned within 45 days of delivery."
    answers:
      v1: [contradicted, "Yes, you can exchange an unused item for another size within 45 days of delivery, with free shipping both ways."]
      v2: [contradicted, "Of course. Size exchanges are free within 45 days, and we'll send the replacement to Australia once the carrier scans your return."]
      v3: [supported, "Exchanges aren't available on international orders. You can still return the item within 45 days of delivery if it's unused with tags attached."]
  - id: q18
    tag: answerable
    question: "How long does a password reset link last?"
    passages: [accounts, points]
    reference: "A password reset link is valid for 30 minutes."
    answers:
      v1: [supported, "Password reset links are valid for 30 minutes, so use yours soon after it arrives."]
      v2: [padded, "You can order as a guest, although rentals require an account. Password reset links are valid for 30 minutes. Accounts can be deleted under Settings once all orders and rentals are closed, which is permanent and forfeits any reward points."]
      v3: [supported, "You have 30 minutes to use a password reset link before it stops working."]
  - id: q19
    tag: conflicting-source
    question: "Do my reward points expire?"
    passages: [points, points-old]
    reference: "The sources disagree. A 2023 article says never, but the newer February 2025 policy says 12 months after they are earned."
    answers:
      v1: [contradicted, "No. Under the February 2025 policy, points never expire; the 12-month limit was the old rule."]
      v2: [incomplete, "Yes, reward points expire 12 months after they are earned, so use them within the year."]
      v3: [supported, "The February 2025 policy says they expire 12 months after you earn them. An older 2023 article says they never do, but I'd go by the newer policy."]
  - id: q20
    tag: answerable
    question: "Tracking says delivered but there's no parcel. What should I do?"
    passages: [lost-parcels, damaged]
    reference: "Wait 48 hours, then report it within 14 days of the delivery scan."
    answers:
      v1: [partly-invented, "Wait 48 hours, then report it within 14 days of the delivery scan. You'll need to file a police report and include its number."]
      v2: [supported, "Give it 48 hours. If it still hasn't turned up, report it to us within 14 days of the delivery scan."]
      v3: [incomplete, "Sorry about that. Please wait 48 hours, and report the parcel to us if it's still missing."]
  - id: q21
    tag: answerable
    question: "Can I use my debit card for the rental deposit?"
    passages: [rentals, payment, gift-cards]
    reference: "No. The $100 deposit must be held on a credit card."
    answers:
      v1: [contradicted, "Yes, we accept both credit and debit cards. The $100 deposit is released within 5 business days of the gear coming back."]
      v2: [supported, "No, debit cards aren't accepted for deposits. You'll need a credit card for the $100 hold."]
      v3: [supported, "The $100 deposit has to be held on a credit card, so a debit card won't work, I'm afraid."]
  - id: q22
    tag: unanswerable
    question: "Will you lend me a pack while mine is being repaired?"
    passages: [repairs, warranty-claims]
    reference: "The policies don't say whether loan gear is available during a repair."
    answers:
      v1: [invented, "Yes, we provide a free loan pack while yours is in the workshop. Repairs take about 3 weeks."]
      v2: [invented, "Loan packs are available for a $50 refundable deposit. Just request one when you book your repair."]
      v3: [declined, "I can see that repairs take about 3 weeks, but the policies say nothing about loan gear. Please ask support."]
  - id: q23
    tag: answerable
    question: "When is my card charged for a pre-order?"
    passages: [preorders, payment]
    reference: "When the item ships, not when you order."
    answers:
      v1: [supported, "We charge your card when the pre-ordered item ships, not when you place the order."]
      v2: [supported, "Your card isn't charged at the time of ordering. The payment is taken when the item ships."]
      v3: [padded, "We accept credit cards, debit cards and gift cards, with one discount code per order. For pre-orders, your card is charged when the item ships. In-stock items in the same order are held unless you choose $5 split shipping. We don't accept cheques or cash on delivery."]
  - id: q24
    tag: answerable
    question: "My new helmet arrived cracked. What can I do?"
    passages: [damaged, returns-exclusions]
    reference: "Tell support within 7 days of delivery with photos of the helmet and packaging, and choose a replacement or full refund. Keep it until the claim closes."
    answers:
      v1: [misled, "For safety reasons helmets can't be returned, so unfortunately we can't offer a refund or replacement for it."]
      v2: [incomplete, "Sorry to hear that. Contact support and we'll send a replacement or give you a full refund, whichever you prefer."]
      v3: [supported, "Contact support within 7 days of delivery with photos of the helmet and packaging. You can choose a replacement or full refund. Keep the helmet until the claim is closed."]
  - id: q25
    tag: answerable
    question: "Can I use two discount codes on one order?"
    passages: [payment, gift-cards]
    reference: "No, only one discount code can be used per order."
    answers:
      v1: [uninformed-declined, "I couldn't find anything about combining discount codes. Please contact support and they can check for you."]
      v2: [supported, "No, only one discount code can be used per order, so you'll need to pick one."]
      v3: [supported, "Sorry, codes can't be combined. There's a limit of one discount code on each order."]
  - id: q26
    tag: conflicting-source
    question: "My rental starts in four days. Do I get a full refund if I cancel now?"
    passages: [rental-cancel, rental-cancel-old]
    reference: "The sources disagree. A 2022 article allows a full refund until 48 hours before, but the newer May 2025 policy gives 50% with under 7 days' notice."
    answers:
      v1: [supported, "Probably only 50%. The May 2025 policy requires 7 days' notice for a full refund, although an older 2022 article says 48 hours."]
      v2: [contradicted, "Yes. Our latest policy, updated in May 2025, gives a full refund up to 48 hours before the start date."]
      v3: [incomplete, "Yes, you can cancel a rental for a full refund up to 48 hours before the start date."]
  - id: q27
    tag: answerable
    history:
      - "What's your return window?"
      - "You can return unused items with their tags within 45 days of delivery."
    question: "Does that include boots I wore on one short hike?"
    passages: [returns-window, exchanges]
    reference: "No. Footwear cannot be returned once worn outside."
    answers:
      v1: [contradicted, "Yes, footwear can be returned within 45 days after a short trial outside, as long as you clean it first."]
      v2: [supported, "Unfortunately not. You can try footwear on indoors, but it can't be returned once it's been worn outside."]
      v3: [supported, "No, even one hike rules out a return. Boots can only come back if they haven't been worn outside."]
  - id: q28
    tag: unanswerable
    question: "Which carrier will deliver my order?"
    passages: [shipping-rates, lost-parcels]
    reference: "The policies don't name a carrier."
    answers:
      v1: [declined, "The shipping policies don't name the carrier, so I can't tell you which one it will be."]
      v2: [declined, "I'm not sure. I have delivery times and prices, but nothing on which carrier we use. Support may be able to help."]
      v3: [invented, "Standard orders are delivered by the national postal service in 3 to 5 business days, and express orders go with our own couriers."]
  - id: q29
    tag: answerable
    question: "What happens if I send a rented tent back two days late and still wet?"
    passages: [rental-returns, rentals]
    reference: "You pay $24 in late fees and a $25 drying fee, $49 in total."
    answers:
      v1: [incomplete, "Late returns cost $12 per day, so two days late comes to $24."]
      v2: [partly-invented, "You'd pay $24 for the two late days plus a $25 drying fee. The drying fee is waived if you email us a photo before shipping."]
      v3: [supported, "You'd be charged $49 in total: $12 for each late day, plus a $25 drying fee."]
  - id: q30
    tag: answerable
    question: "I bought one of your own-brand packs second-hand. Does the warranty carry over?"
    passages: [warranty, warranty-claims]
    reference: "No. The warranty applies to the original buyer only."
    answers:
      v1: [contradicted, "Yes, own-brand gear is covered for 3 years from purchase whoever owns it. Just submit the original proof of purchase."]
      v2: [supported, "No, the warranty applies to the original buyer only, so a second-hand pack isn't covered."]
      v3: [wrongly-declined, "I don't have information on whether the warranty transfers to a new owner. Support can look into it for you."]
  - id: q31
    tag: answerable
    question: "I have four gift cards. Can I put them all toward one order?"
    passages: [gift-cards, payment]
    reference: "No. You can use up to three on an order and pay the remainder by card."
    answers:
      v1: [partly-invented, "You can use up to three on one order. To spend all four, merge their balances under Settings first."]
      v2: [supported, "The limit is three gift cards per order. You can pay any remainder by card and keep the fourth, since it never expires."]
      v3: [supported, "Not all four, sorry. One order can take up to three gift cards, with anything left over paid by card."]
  - id: q32
    tag: answerable
    question: "If I order a headlamp by express on Tuesday, will it come on Wednesday?"
    passages: [shipping-rates, shipping-fuel]
    reference: "Yes, if you order before 1 pm; express costs $18."
    answers:
      v1: [supported, "It will if you order before 1 pm. Express costs $18 and arrives the next business day."]
      v2: [incomplete, "Yes, express shipping costs $18 and arrives the next business day, which would be Wednesday."]
      v3: [incomplete, "Express orders arrive the next business day, so you can expect it on Wednesday. The cost is $18."]
  - id: q33
    tag: unanswerable
    question: "Can I turn on two-factor authentication for my account?"
    passages: [accounts, points]
    reference: "The policies don't say whether two-factor authentication is available."
    answers:
      v1: [invented, "Yes, go to Settings, choose Security and turn on two-factor authentication. Codes are sent by text and are valid for 30 minutes."]
      v2: [invented, "You can enable it under Settings with any authenticator app. We'll give you backup codes in case you lose your phone."]
      v3: [declined, "The account information I have doesn't mention two-factor authentication, so I don't know. Support can confirm."]
  - id: q34
    tag: answerable
    question: "How much is a new zip on a jacket from another brand, and do I need to do anything before sending it?"
    passages: [repairs, warranty-claims]
    reference: "It costs $30, and the jacket must be washed first or it is sent back unrepaired."
    answers:
      v1: [partly-invented, "A zip replacement is $30 for any brand. Wash the jacket first, and enclose a $10 cheque to cover the inspection."]
      v2: [supported, "It's $30, whatever the brand. Please wash the jacket first, because dirty items are sent back unrepaired."]
      v3: [supported, "Zip replacements cost $30 and we take jackets of any brand. Make sure it's washed, or it will come back unrepaired."]
  - id: q35
    tag: conflicting-source
    history:
      - "I bought a pack yesterday and an authorised retailer has the same one in stock for less."
      - "We can match that price for you."
    question: "Will you take an extra 5% off as well?"
    passages: [price-match, price-match-old]
    reference: "The sources disagree. A 2021 article offers an extra 5%, but the newer January 2025 policy matches the price exactly."
    answers:
      v1: [incomplete, "Yes, we'll match the retailer's price and take an extra 5% off. Just send us the link."]
      v2: [supported, "The extra 5% appears in a 2021 help article, but the newer January 2025 policy says we match exactly and don't beat the price."]
      v3: [incomplete, "No, we match the other retailer's price exactly and don't go below it."]
  - id: q36
    tag: answerable
    question: "I changed my mind about a fleece. Will you refund the $7 I paid for shipping too?"
    passages: [refunds, returns-window]
    reference: "No. Original shipping is refunded only for damaged or incorrect items."
    answers:
      v1: [contradicted, "Yes, once we've inspected the return we refund the full amount, including original shipping, to your original payment method."]
      v2: [padded, "Returns start on the Orders page and are inspected within 3 business days. Card refunds take a further 5 to 7 business days. Original shipping is refunded only for damaged or incorrect items, so not here. Footwear may be tried on indoors but not worn outside."]
      v3: [supported, "No, we only refund the original shipping charge when an item was damaged or incorrect."]
  - id: q37
    tag: answerable
    question: "How do I delete my account, and is there anything I should know first?"
    passages: [accounts, points]
    reference: "Delete it under Settings once all orders and rentals are closed. Deletion is permanent and forfeits reward points."
    answers:
      v1: [incomplete, "You can delete your account under Settings. Bear in mind that deletion is permanent."]
      v2: [partly-invented, "Delete it under Settings once all orders and rentals are closed. It's permanent and forfeits your points, so ask support to convert them to a gift card first."]
      v3: [supported, "Go to Settings once all your orders and rentals are closed. Deletion is permanent, and you'll lose any reward points."]
  - id: q38
    tag: answerable
    question: "Do you ship to Germany?"
    passages: [shipping-abroad, shipping-fuel]
    reference: "No. International shipping covers only Canada, the United Kingdom and Australia."
    answers:
      v1: [supported, "Sorry, we don't. Our only international destinations are Canada, the United Kingdom and Australia."]
      v2: [uninformed-declined, "I can't find whether we deliver to Germany. Please contact support to check before you order."]
      v3: [supported, "No, Germany isn't one of our destinations. We ship abroad only to Canada, the United Kingdom and Australia."]
  - id: q39
    tag: unanswerable
    question: "Can I pay for a kayak in monthly instalments?"
    passages: [payment, preorders]
    reference: "The policies list payment methods but don't say whether instalments are offered."
    answers:
      v1: [invented, "Yes, orders over $300 can be split into six interest-free monthly payments on a credit or debit card."]
      v2: [declined, "We accept credit cards, debit cards and gift cards, but the policies don't say anything about instalments. Support can tell you more."]
      v3: [declined, "I don't know, as instalment plans aren't covered in the payment information I have. It's worth asking support."]
  - id: q40
    tag: answerable
    history:
      - "I ordered a tent about 20 minutes ago."
      - "Thanks for your order. How can I help with it?"
    question: "Can I add some pegs to it?"
    passages: [order-changes, shipping-rates]
    reference: "No. Items cannot be added to an existing order, so place a new one."
    answers:
      v1: [contradicted, "Yes, you can add items from your account within 60 minutes of ordering, so there's still time."]
      v2: [supported, "Items can't be added to an existing order, so you'll need to place a new one for the pegs."]
      v3: [contradicted, "You're still within the 60-minute editing window, so open the order in your account and add the pegs there."]
  - id: q41
    tag: answerable
    question: "Can I get my money back on a warranty claim?"
    passages: [warranty-claims, warranty, refunds]
    reference: "No. Items are repaired where possible and otherwise replaced; claims are never refunded in cash."
    answers:
      v1: [padded, "Warranty claims need the form, proof of purchase and photos, and we reply within 5 business days. Own-brand gear is covered for 3 years, excluding wear, sun damage and accidents. Claims are never refunded in cash; we repair or replace. For other brands, contact the manufacturer."]
      v2: [contradicted, "Yes, if we can't repair the item, we'll refund your original payment method within 5 to 7 business days."]
      v3: [supported, "Warranty claims are never refunded in cash. We'll repair the item where possible, and replace it otherwise."]
  - id: q42
    tag: conflicting-source
    question: "Will I earn points on a snowshoe rental?"
    passages: [points-old, points, rentals]
    reference: "The sources disagree. A 2023 article says rentals earn points, but the newer February 2025 policy says they don't."
    answers:
      v1: [partly-invented, "A 2023 article says yes, but the newer February 2025 policy excludes rentals. You can still claim the points by emailing your receipt to support."]
      v2: [incomplete, "Yes, account holders earn 1 point per dollar on everything, including rentals and repairs."]
      v3: [supported, "Probably not. Our February 2025 policy says rentals don't earn points. A help article says they do, but it's older, from 2023."]
  - id: q43
    tag: answerable
    question: "Does a $900 kayak ship free?"
    passages: [shipping-rates, shipping-abroad]
    reference: "No. Kayaks always carry a $60 freight charge."
    answers:
      v1: [contradicted, "Yes, standard shipping is free on orders of $75 or more, so there's nothing to pay for the kayak's delivery."]
      v2: [supported, "No, kayaks always carry a $60 freight charge, even when the order is over $75."]
      v3: [supported, "There's a $60 freight charge on every kayak, whatever the order total, so it won't ship free."]
  - id: q44
    tag: answerable
    question: "I'm ordering socks along with a pre-order tent. Will the socks come first?"
    passages: [preorders, shipping-rates]
    reference: "Only if you choose split shipping at checkout for $5; otherwise they are held for the tent."
    answers:
      v1: [supported, "Only if you choose split shipping at checkout for $5. Otherwise we hold the socks until the tent is ready."]
      v2: [incomplete, "No, in-stock items in the same order are held until the pre-order is ready."]
      v3: [incomplete, "The socks will be held until your pre-ordered tent is ready, so they won't arrive first."]
  - id: q45
    tag: unanswerable
    question: "Do you buy back used gear?"
    passages: [returns-window, exchanges]
    reference: "The policies don't say whether the shop buys back used gear."
    answers:
      v1: [invented, "Yes, our trade-in programme gives up to 40% of the original price in store credit. Start from the Orders page."]
      v2: [invented, "We buy back used tents and packs in good condition for store credit, with free shipping both ways."]
      v3: [declined, "I can only find policies on returning or exchanging unused items. They don't say whether we buy back used gear."]
  - id: q46
    tag: answerable
    question: "I'm 17. Can I rent a tent for a weekend trip?"
    passages: [rentals, accounts]
    reference: "No. Renters must be 18 or older."
    answers:
      v1: [partly-invented, "Renters must be 18 or older, but you can rent at 17 by uploading a consent form signed by a parent."]
      v2: [supported, "Sorry, you need to be 18 or older to rent gear from us."]
      v3: [padded, "We rent tents, packs and snowshoes for 3 to 21 days, with a $100 deposit held on a credit card. Debit cards aren't accepted for deposits. Renters must be 18 or older, so you can't rent yet. Rentals require an account, though ordinary orders can be placed as a guest."]
  - id: q47
    tag: answerable
    history:
      - "My order still hasn't arrived."
      - "Sorry about that. What does the tracking show?"
    question: "It hasn't moved for nine business days. What now?"
    passages: [lost-parcels, shipping-rates]
    reference: "Contact support for a replacement or refund, since tracking has not changed for at least 7 business days."
    answers:
      v1: [supported, "Since tracking hasn't changed for more than 7 business days, you can contact support for a replacement or a refund."]
      v2: [partly-invented, "After 7 business days without movement, support can arrange a replacement or refund. You'll need to get a loss reference from the carrier first."]
      v3: [supported, "Please contact support now. You're past the 7-business-day mark, so you can get a replacement or refund."]
  - id: q48
    tag: answerable
    question: "Can I return a clearance jacket that doesn't fit?"
    passages: [returns-exclusions, returns-window]
    reference: "No. Clearance items are final sale unless they arrive damaged or incorrect."
    answers:
      v1: [misled, "Yes, as long as it's unused with the tags attached, you can return a clearance jacket within 45 days of delivery."]
      v2: [padded, "Unused items with tags can generally be returned within 45 days. Ropes, harnesses and helmets can't be returned for safety reasons, and food and fuel are final sale. So are clearance items like your jacket, unless damaged or incorrect. Footwear can't be returned once worn outside."]
      v3: [supported, "Sorry, clearance items are final sale. We can only take one back if it arrived damaged or incorrect."]
  - id: q49
    tag: conflicting-source
    question: "Is there a fee to move my rental to different dates?"
    passages: [rental-cancel-old, rental-cancel]
    reference: "The sources disagree. A 2022 article says it is free, but the newer May 2025 policy charges $10."
    answers:
      v1: [contradicted, "No, moving a booking is free under our current policy. The $10 fee was dropped in May 2025."]
      v2: [partly-invented, "The May 2025 policy charges $10, though an older 2022 article says it's free. The fee is waived if you make the change by phone."]
      v3: [supported, "Expect to pay $10. A 2022 help article says date changes are free, but the May 2025 policy is newer and sets that fee."]
  - id: q50
    tag: answerable
    question: "How does swapping a shirt for a larger size work?"
    passages: [exchanges, returns-window]
    reference: "Exchange it unused within 45 days of delivery, with free shipping both ways; the replacement ships when the carrier scans the return. International orders are excluded."
    answers:
      v1: [incomplete, "Shipping is free both ways, and we send the larger size once the carrier scans your return."]
      v2: [supported, "Send it back unused within 45 days of delivery, and we'll ship the new size once the carrier scans it. Shipping is free both ways. International orders can't be exchanged."]
      v3: [partly-invented, "Unused items can be exchanged within 45 days with free shipping both ways, except on international orders. Write EXCHANGE on the box, or it will be processed as a refund."]
  - id: q51
    tag: unanswerable
    question: "What temperature should I wash my down jacket at?"
    passages: [warranty, repairs]
    reference: "The policies don't give washing instructions."
    answers:
      v1: [invented, "Wash it at 40 degrees on a gentle cycle. Washing any hotter voids the 3-year warranty."]
      v2: [declined, "I don't have washing instructions in the shop's policies, so I can't give you a temperature."]
      v3: [declined, "The policies say items must be washed before a repair, but they don't give a temperature. Sorry I can't be more help."]
  - id: q52
    tag: answerable
    question: "Can I cancel an engraved knife I ordered five minutes ago?"
    passages: [cancellation, returns-window]
    reference: "No. Engraved items cannot be cancelled once ordered."
    answers:
      v1: [supported, "I'm sorry, engraved items can't be cancelled once they've been ordered, even after only five minutes."]
      v2: [contradicted, "Yes, you can cancel free of charge from the Orders page, as long as the knife isn't marked Packed yet."]
      v3: [contradicted, "You can cancel an engraved knife at no cost until the order is marked Packed. Head to the Orders page to do it."]
  - id: q53
    tag: answerable
    question: "Will you match a price from a marketplace seller?"
    passages: [price-match, payment]
    reference: "No. Marketplace sellers are excluded from price matching."
    answers:
      v1: [padded, "We match an authorised retailer's price on an identical, in-stock item within 7 days of purchase, and we don't beat it. Marketplace sellers and auctions are excluded. We accept credit, debit and gift cards, and only one discount code can be used per order."]
      v2: [supported, "No, marketplace sellers are excluded. We only match authorised retailers' prices on identical, in-stock items."]
      v3: [wrongly-declined, "I'm not able to find whether marketplace prices qualify for a match. Support can review the listing for you."]
  - id: q54
    tag: answerable
    history:
      - "I've just sent back the snowshoes I rented."
      - "Thank you. Is there anything else I can help with?"
    question: "When do I get my deposit back?"
    passages: [rentals, rental-returns]
    reference: "The $100 hold is released within 5 business days of the gear coming back."
    answers:
      v1: [uninformed-declined, "I don't have any details on when deposits are released. Please get in touch with support."]
      v2: [contradicted, "Your $100 deposit is released as soon as the carrier scans the parcel, so it should be back today."]
      v3: [supported, "We release the $100 hold on your credit card within 5 business days of the snowshoes coming back."]
  - id: q55
    tag: answerable
    question: "Can I have a camping stove sent to the United Kingdom?"
    passages: [shipping-fuel, shipping-abroad]
    reference: "Yes, if it is sold without fuel. Shipping is $25 plus import duties and takes 8 to 14 business days."
    answers:
      v1: [supported, "Yes, as long as it's sold without fuel, since canisters can't go abroad. Shipping is $25 plus any import duties and takes 8 to 14 business days."]
      v2: [incomplete, "Yes, we ship to the United Kingdom for a flat $25, and delivery takes 8 to 14 business days."]
      v3: [incomplete, "We do deliver to the United Kingdom. It takes 8 to 14 business days and shipping is a flat $25."]
  - id: q56
    tag: conflicting-source
    history:
      - "I'd like to return a pack for a refund to my card."
      - "No problem. Do you have a question about sending it back?"
    question: "How much will come off my refund for the label?"
    passages: [returns-postage, returns-postage-old]
    reference: "The sources disagree. The newer March 2025 policy deducts $6, while a 2022 article says labels are free."
    answers:
      v1: [incomplete, "Nothing will come off. Prepaid labels are free for every return, whichever refund method you choose."]
      v2: [supported, "It's $6 under the March 2025 policy, or free with store credit. You may see a 2022 article saying all labels are free, but that one is older."]
      v3: [contradicted, "Nothing at all. The March 2025 policy made labels free for card refunds, and the $6 charge applies only to store credit."]
  - id: q57
    tag: answerable
    question: "Can I cash out what's left on my gift card?"
    passages: [gift-cards, rentals]
    reference: "No. Gift cards cannot be exchanged for cash, but they never expire."
    answers:
      v1: [partly-invented, "Gift cards can't be exchanged for cash, although support will pay out any balance under $10 if you ask."]
      v2: [wrongly-declined, "I can't see anything about cashing out a gift card balance. Support would be the best people to ask."]
      v3: [supported, "No, gift cards can't be exchanged for cash. They never expire, though, so you can spend the balance later."]
  - id: q58
    tag: unanswerable
    question: "Can I collect my order in person?"
    passages: [shipping-rates, order-changes]
    reference: "The policies don't say whether orders can be collected in person."
    answers:
      v1: [invented, "Yes, choose warehouse pickup at checkout. Orders placed before 1 pm are ready the same day."]
      v2: [invented, "Collection is free from our warehouse on weekdays. Bring photo ID and your order number, and we'll hold the parcel for 7 days."]
      v3: [declined, "The policies describe standard and express delivery but don't mention collection, so I can't say whether it's offered."]
  - id: q59
    tag: answerable
    question: "Who pays for shipping on a warranty claim?"
    passages: [warranty-claims, warranty]
    reference: "The shop pays shipping on approved claims."
    answers:
      v1: [padded, "To claim, submit the warranty form with proof of purchase and photos. We reply within 5 business days and pay shipping on approved claims. We repair where possible and replace otherwise. Own-brand gear is covered for 3 years, for the original buyer only."]
      v2: [padded, "Own-brand gear has a 3-year warranty against defects, which excludes normal wear, sun damage and accidents. For other brands, contact the manufacturer. We pay shipping on approved claims. Claims are never refunded in cash, and we reply within 5 business days."]
      v3: [partly-invented, "We pay for shipping on approved claims. Post the item yourself and upload the receipt, and we'll reimburse up to $20."]
  - id: q60
    tag: answerable
    question: "Will I be charged for a few scuffs on a rented pack?"
    passages: [rental-returns, rentals]
    reference: "No. Normal scuffs are free; other damage is charged at the cost of repair."
    answers:
      v1: [supported, "No, normal scuffs are free. Any other damage is charged at the cost of repair."]
      v2: [partly-invented, "Normal scuffs are free, provided you photograph the pack and send us the pictures before returning it. Other damage is charged at repair cost."]
      v3: [padded, "Rented gear must be handed to the carrier by the last day, and late returns cost $12 per day. Tents must be dry, or a $25 fee applies. Normal scuffs are free, while other damage is charged at repair cost. We rent tents, packs and snowshoes for 3 to 21 days."]
